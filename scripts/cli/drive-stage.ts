import { asController } from '../engine/controller.ts';
import { execute } from '../engine/execute.ts';
import { requireAgents } from '../engine/obstacles.ts';
import { pendingPause } from '../engine/pending.ts';
import { resume } from '../engine/resume.ts';
import type { Session } from '../engine/session.ts';
import { openRun } from '../engine/start/open-run.ts';
import type { StageRequest, StageRunStart } from '../engine/start/stage.ts';
import { isStage } from '../workflow/stage/state.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import type { Output } from './command.ts';
import { currentRun, unfinishedElsewhere, unreportedRun } from './current-run.ts';
import { hostStep } from './host-step.ts';
import { digestOnDisk } from './resumption.ts';
import { runUnattended } from './unattended.ts';

type ReadStart = (repository: Repository) => Promise<StageRunStart>;

/** Resumes this request's run or begins one, and takes it to its next stop. */
export async function driveStage(
  session: Session,
  request: StageRequest,
  readStart: ReadStart,
  { wait }: { wait: boolean },
): Promise<Output> {
  const repository = await openRepository(session.root, session.stateDir);
  if (request.host) {
    if (await continues(session, repository, request)) resume(session, request.host);
    else await asController(session, async (signal) => begin(session, await readStart(repository), signal));
    return hostStep(session);
  }
  return asController(session, async (signal) => {
    if (await continues(session, repository, request)) resume(session);
    else await begin(session, await readStart(repository), signal);
    return runUnattended(session, signal, { wait });
  });
}

/** An unfinished review gives way to another request or a newer snapshot: its verdicts are saved, so nothing is lost. */
async function continues(session: Session, repository: Repository, request: StageRequest): Promise<boolean> {
  const decision = unreportedRun(session);
  if (!decision || (decision.archived && !decision.run.stage)) return false;
  const { run, steps, archived } = decision;
  const isSame = run.start.stage?.commands.again === request.commands.again;
  if (!isStage(run) || (run.stage.reworking && !isSame && !archived)) throw unfinishedElsewhere(run);
  if (!isSame || (request.again && pendingPause(steps)?.input.reason === 'human')) return false;
  if (run.stage.reworking) return true;
  const { spec, spec_digest } = run.start.stage;
  if (spec !== null && digestOnDisk(session.root, spec) !== spec_digest) return false;
  const { tree } = await takeSnapshot(repository, [...run.leftovers]);
  return tree === (run.frozen ?? run.start.snapshot).tree;
}

async function begin(session: Session, start: StageRunStart, signal: AbortSignal): Promise<void> {
  requireAgents({ config: start.config, host: start.host, start });
  const earlier = currentRun(session);
  if (earlier && !earlier.archived) {
    session.journal.append({ type: 'aborted' });
    await execute(session, { signal, wait: false });
  }
  // The rework that `fix` made has no attempt of its own, so the next one carries its note.
  if (earlier?.run.start.stage?.mode === 'fix') start.stage.past.note = earlier.run.stage?.note ?? null;
  await openRun(session, start);
}
