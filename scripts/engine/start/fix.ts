import { readFileSync, statSync } from 'node:fs';
import { readReportFile } from '../../roles/report-file.ts';
import { InvalidReply } from '../../roles/role.ts';
import type { Base, Finding } from '../../schema/types.ts';
import { type Attempt, listAttempts, taskOfBranch } from '../../store/tasks.ts';
import { UsageError } from '../../usage-error.ts';
import { shellWord } from '../../wording.ts';
import type { RunStart } from '../../workflow/events.ts';
import { orderOf } from '../../workflow/stage/stage.ts';
import { resolveBase } from '../../workspace/base.ts';
import { findCommit } from '../../workspace/git.ts';
import type { Repository } from '../../workspace/repository.ts';
import { findTargetBranch } from '../../workspace/target-branch.ts';
import { currentBranch } from './branch-contract.ts';
import { type StageRequest, type StageRunStart, startOfStage } from './stage.ts';

/** One rework from the last verdict, with that attempt's specification and base. */
export async function startOfFix(repository: Repository, request: StageRequest): Promise<StageRunStart> {
  const branch = taskOfBranch(await currentBranch(repository.root));
  const last = listAttempts(repository.root).findLast(
    ({ task, spec, ended_at }) => ended_at !== null && (spec !== null || task === branch),
  );
  if (!last) throw new UsageError('There is no verdict to work from. Run `veriloop review`, or name a report file.');

  const base = request.base ? await resolveBase(repository, request.base) : await baseOf(repository, last);
  const start = await startOfStage(repository, base, { ...request, spec: last.spec ?? undefined });
  const { stage } = start;
  const usual = await findTargetBranch(repository, undefined).catch(() => null);
  const flags = base.ref === usual?.name || request.base || !base.commit ? [] : ['--base', base.ref];
  const review = [request.commands.review, ...[...(last.spec ? [last.spec] : []), ...flags].map(shellWord)].join(' ');
  const order = orderOf(last, stage.past.failures, start.ledger);
  if (order.findings.length === 0)
    throw new UsageError(`${last.folder} has no failing finding left to fix. \`${review}\` gives a new verdict.`);
  if (last.candidate_sha !== start.snapshot.tree)
    stage.notes.push(`The worktree has changed since attempt ${last.number}, whose findings these are.`);
  return { ...start, stage: { ...stage, order, commands: { ...stage.commands, review } } };
}

/** One rework from a report file. It becomes no attempt: only the controller's own review can narrow the next one. */
export async function startOfReportFix(
  repository: Repository,
  request: StageRequest,
  file: string,
): Promise<StageRunStart> {
  const start = await startOfStage(repository, await resolveBase(repository, request.base), request);
  const findings = readFindings(file, start).filter(({ failed }) => failed);
  if (findings.length === 0)
    throw new UsageError(
      `${file} has no failing finding at fix_level ${start.review.fixLevel}, so there is nothing to fix.`,
    );
  const rework = { number: start.stage.past.failures + 1, stage: 'review' as const, verdict: file };
  return { ...start, stage: { ...start.stage, order: { findings, rework } } };
}

async function baseOf(repository: Repository, { base }: Attempt): Promise<Base> {
  const commit = base.commit && (await findCommit(repository.root, base.commit));
  return commit ? { ...(await resolveBase(repository, commit)), ref: base.ref } : resolveBase(repository, undefined);
}

function readFindings(file: string, { review, ledger }: RunStart): Finding[] {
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
