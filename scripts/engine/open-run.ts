import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ledgerPath } from '../record-paths.ts';
import { formatDocument } from '../store/documents.ts';
import { writeRecord } from '../store/records.ts';
import { UsageError } from '../usage-error.ts';
import type { Decision } from '../workflow/decide.ts';
import type { Run } from '../workflow/run.ts';
import { discard } from '../workspace/remove.ts';
import { openRepository } from '../workspace/repository.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { asController } from './controller.ts';
import { currentRun, unreportedRun } from './current-run.ts';
import { execute } from './execute.ts';
import { isWorkerWatched, pendingPause } from './pending.ts';
import { resume } from './resume.ts';
import type { Session } from './session.ts';
import { digestOnDisk, readStart } from './start/read-start.ts';
import { commandsFor, type Request } from './start/request.ts';
import { tidy } from './tidy.ts';

/** Resumes the journal's run if it is this request's, or else begins one. `held` is the signal of a caller with the lock. */
export async function openRun(session: Session, request: Request, held?: AbortSignal): Promise<void> {
  const current = unreportedRun(session);
  if (current && held && request.continues && isSuperseded(session, request, current)) {
    await abortRun(session, held);
    return begin(session, request, held);
  }
  // A host's unfinished run is resumed without the lock, since its checks may hold that.
  if (current && (await resumes(session, request, current))) return resume(session, request.host ?? undefined);
  return held ? begin(session, request, held) : asController(session, (signal) => begin(session, request, signal));
}

/** Whether the worktree differs from the run's last snapshot. */
export async function hasMovedOn({ root, stateDir }: Session, { frozen, start }: Run): Promise<boolean> {
  const { tree } = await takeSnapshot(await openRepository(root, stateDir));
  return tree !== (frozen ?? start.snapshot).tree;
}

async function resumes(session: Session, request: Request, decision: Decision): Promise<boolean> {
  const { run, steps, result } = decision;
  const { start } = run;
  const isOwn = isRunOf(run, request);
  if (result) {
    const isAboutSnapshot = result.reason === 'passed' || (result.attempt !== undefined && !run.isFixing);
    return isOwn && !request.host && !(isAboutSnapshot && (await hasMovedOn(session, run)));
  }
  // An attempt's verdicts are saved as they come, so it gives way to another request or a newer snapshot at no loss.
  if (start.plan.record === 'attempts' && request.plan.record === 'attempts' && !run.isFixing) {
    if (!isOwn || (request.again && pendingPause(steps)?.input.reason === 'human')) return false;
    return !isSpecEdited(session, decision) && !(await hasMovedOn(session, run));
  }
  if (!isOwn) {
    throw new UsageError(
      `The work on ${start.contract.path} is unfinished. Go on with \`${start.commands.again}\`, or end it with \`veriloop abort\`.`,
    );
  }
  if (isSpecEdited(session, decision)) {
    throw new UsageError(
      `${start.contract.path} has changed since its unfinished run began. Undo that; or confirm it and add --continue; or end the run with \`veriloop abort\` and run again; the edits stay.`,
    );
  }
  if (request.hint && request.hint !== start.hint)
    throw new UsageError('A resume takes no new hint. Give it with `veriloop hint "..."`, then resume without one.');
  return true;
}

/** Whether the user has confirmed another text of this unfinished run's specification. */
function isSuperseded(session: Session, request: Request, decision: Decision): boolean {
  if (decision.result || !isRunOf(decision.run, request) || !isSpecEdited(session, decision)) return false;
  return digestOnDisk(session.root, decision.run.start.contract.path) !== null;
}

async function abortRun(session: Session, signal: AbortSignal): Promise<void> {
  session.journal.append({ type: 'aborted' });
  await execute(session, { signal, wait: false });
}

/** The flags of a run were frozen with it, so its specification alone names it. */
function isRunOf({ start }: Run, request: Request): boolean {
  if (start.plan.record !== 'run' || request.plan.record !== 'run')
    return start.commands.again === commandsFor(request).again;
  // A host's run of one piece ends with that piece, and its report would pass for the program's.
  if (start.host && request.program && !start.program) return false;
  return start.contract.path === request.spec && (start.host === null) === (request.host === null);
}

/** An edit that a worker made, or may have made, is a finding and no reason to stop, unless someone has confirmed it. */
export function isSpecEdited({ root }: Session, { run, steps }: Decision): boolean {
  const { task, contract } = run.start;
  const digest = task.specDigest === null ? null : digestOnDisk(root, contract.path);
  if (digest === task.digestOnDisk) return false;
  return digest !== null || (!isWorkerWatched(steps) && !run.tampered.has(contract.path));
}

async function begin(session: Session, request: Request, signal: AbortSignal): Promise<void> {
  const { root, stateDir, journal } = session;
  const start = await readStart(await openRepository(root, stateDir), request);
  const earlier = currentRun(session);
  if (earlier && !earlier.result) await abortRun(session, signal);
  // A rework that no round followed has no attempt of its own, so the next one carries its note.
  if (earlier && !earlier.run.start.plan.rounds) start.history = { ...start.history, note: earlier.run.briefingNote };
  if (start.plan.record === 'run' && !existsSync(join(root, ledgerPath(start.records))))
    await writeRecord(root, ledgerPath(start.records), formatDocument({ findings: [] }));

  await tidy(session);
  await discard(stateDir, [journal.folder]);
  await mkdir(journal.folder);
  journal.append({ type: 'started', start });
}
