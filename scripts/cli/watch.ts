import { setTimeout as sleep } from 'node:timers/promises';
import { currentRun } from '../engine/current-run.ts';
import type { Session } from '../engine/session.ts';
import { followProgress } from '../report/progress.ts';
import { lockOwner } from '../store/lock.ts';

const POLL_MS = 250;

/** Shows the current run from its start, for as long as a controller or a host is working on it. */
export async function watchRun(session: Session): Promise<void> {
  if (!currentRun(session)) return;
  const progress = followProgress(session.journal.read, process.stderr, { fromStart: true });
  while (isLive(session)) await sleep(POLL_MS);
  progress.stop();
}

function isLive(session: Session): boolean {
  if (lockOwner(session.stateDir)) return true;
  const decision = currentRun(session);
  return Boolean(decision?.run.start.host && decision.steps.some(({ kind }) => kind !== 'pause'));
}
