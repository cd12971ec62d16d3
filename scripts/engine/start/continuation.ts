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
  const iteration = findLast((run) => !stoppedOnInheritedFindings(run))?.run.iterations.at(-1);
  const inherited = iteration?.findings.filter(({ failed }) => failed).map(portable) ?? [];
  return { base, develop: !iteration, inherited };
}

/** Such a run has no findings of its own: those of the run that it continued are still open. */
function stoppedOnInheritedFindings({ iterations, workers }: RunResult): boolean {
  return iterations.length === 0 && workers[0]?.role === 'fixer';
}

/** A probe's files ended with its run, so its command can no longer be replayed. */
function portable({ reproduction: _, recurred: __, repro, ...finding }: Finding): Finding {
  return { ...finding, ...(repro && finding.source !== 'gate' && { repro }) };
}
