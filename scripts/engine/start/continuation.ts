import { failedOf } from '../../findings/classify.ts';
import type { Finding, RunResult } from '../../schema/types.ts';
import { listArchives, readArchive } from '../../store/records.ts';
import { UsageError } from '../../usage-error.ts';
import type { RunStart } from '../../workflow/events.ts';
import type { Repository } from '../../workspace/repository.ts';
import { hasTree } from '../../workspace/trees.ts';

/** What `--continue` takes over from the last run of a specification. */
export async function findContinuation(
  repository: Repository,
  { contract, records }: Pick<RunStart, 'contract' | 'records'>,
): Promise<Pick<RunStart, 'base' | 'develop' | 'inherited'>> {
  const findLast = (matches: (run: RunResult) => boolean) => {
    for (const archive of listArchives(repository.root, records).toReversed()) {
      const run = readArchive(repository.root, archive);
      if (run?.spec === contract.path && matches(run)) return { archive, run };
    }
    return null;
  };
  const last = findLast(() => true);
  if (!last || last.run.exit_reason === 'goal_met') {
    throw new UsageError(`${contract.path} has no unsuccessful last run to continue. Leave out --continue.`);
  }
  const { tampered, base } = last.run;
  if (tampered) {
    throw new UsageError(
      `A worker of ${last.archive} edited ${tampered.join(', ')}, so that run cannot be continued. Put right what it edited, then use --no-develop.`,
    );
  }
  if (!(await hasTree(repository, base.tree))) {
    throw new UsageError(
      `The base of ${last.archive} is not on this machine. Use --no-develop --base <commit> instead of --continue.`,
    );
  }
  const source = findLast(hasOwnWork)?.run;
  const isContinued = source?.exit_reason !== 'goal_met' && source?.base.commit === base.commit;
  const iteration = isContinued ? source?.iterations.at(-1) : undefined;
  const inherited = iteration ? failedOf(iteration).map(portable) : [];
  return { base, develop: !iteration, inherited };
}

/** A run that stopped before it developed or verified anything leaves open the findings of the one before it. */
function hasOwnWork({ iterations, timeline }: RunResult): boolean {
  return iterations.length > 0 || timeline.some(({ label }) => label === 'developer');
}

/** A probe's files ended with its run, so its command can no longer be replayed. */
function portable({ reproduction: _, recurred: __, repro, ...finding }: Finding): Finding {
  return { ...finding, ...(repro && finding.source !== 'gate' && { repro }) };
}
