import { readFileSync, statSync } from 'node:fs';
import { failedOf, unaccepted } from '../../findings/finding.ts';
import { readReportFile } from '../../roles/report-file.ts';
import { InvalidReply } from '../../roles/role.ts';
import type { Base, Finding } from '../../schema/types.ts';
import { listAttempts, taskOfBranch } from '../../store/tasks.ts';
import { UsageError } from '../../usage-error.ts';
import { reworkOf } from '../../workflow/records/attempts.ts';
import type { Attempt, FixRequest, RunStart } from '../../workflow/start.ts';
import { resolveBase } from '../../workspace/base.ts';
import { findCommit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { findTargetBranch } from '../../workspace/target-branch.ts';
import type { Request } from './request.ts';
import { readTrusted } from './trusted.ts';

type Started = Omit<RunStart, 'fixRequest'>;

/** The verdict that `fix` works from, with its base, and the request that would give that task a new one. */
export interface LastVerdict {
  attempt: Attempt;
  base: Base;
  request: Request;
}

export async function findLastVerdict(repository: Repository, request: Request, branch: string): Promise<LastVerdict> {
  const attempt = listAttempts(repository.root).findLast(
    ({ task, spec, ended_at }) => ended_at !== null && (spec !== null || task === taskOfBranch(branch)),
  );
  if (!attempt) throw new UsageError('There is no verdict to work from. Run `veriloop review`, or name a report file.');
  const commit = !request.base && attempt.base.commit && (await findCommit(repository.root, attempt.base.commit));
  const base = commit
    ? { ...(await resolveBase(repository, commit)), ref: attempt.base.ref }
    : await resolveBase(repository, request.base);
  const usual = await findTargetBranch(repository, undefined).catch(() => null);
  const flag = request.base ?? (base.ref === usual?.name || !base.commit ? undefined : base.ref);
  const spec = attempt.spec ?? undefined;
  // A verdict that had no specification gets none. The commands say so only where one would be picked.
  const noSpec = spec === undefined && (await wouldPickSpec(repository, base));
  return { attempt, base, request: { ...request, spec, isPicked: true, noSpec, base: flag } };
}

async function wouldPickSpec(repository: Repository, base: Base): Promise<boolean> {
  return readTrusted(repository, base, { trustBranch: false }).then(
    ({ contract }) => contract !== null,
    () => true,
  );
}

/** What a fixer works on before any round: a report file, the last verdict, or what the continued run left open. */
export function readFixRequest(
  start: Started,
  { report, continues }: Request,
  last: Attempt | undefined,
): FixRequest | null {
  if (report !== undefined) {
    const findings = failedOf({ findings: readFindings(report, start) });
    if (findings.length === 0)
      throw new UsageError(
        `${report} has no failing finding at fix_level ${start.review.fixLevel}, so there is nothing to fix.`,
      );
    return { findings, rework: { number: start.history.failures + 1, stage: 'review', verdict: report } };
  }
  const findings = unaccepted(start.open, start.ledger);
  if (!last) return continues && !start.plan.develop && findings.length > 0 ? { findings } : null;
  if (findings.length === 0)
    throw new UsageError(
      `${last.folder} has no failing finding left to fix. \`${start.commands.verify}\` gives a new verdict.`,
    );
  return { findings, rework: reworkOf(last, start.history.failures) };
}

function readFindings(file: string, { review, ledger }: Started): Finding[] {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`${file} is not a file. Name a report, or leave it out to work from the last verdict.`);
  try {
    return readReportFile(readFileSync(file), review.fixLevel, ledger);
  } catch (error) {
    if (!(error instanceof InvalidReply)) throw error;
    throw new UsageError(
      `${file} is not a report: a JSON object, alone or in a last fenced json block, with "summary" and "findings" or with "blocking". ${error.message}`,
    );
  }
}
