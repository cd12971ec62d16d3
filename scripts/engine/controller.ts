import { acquireLock } from '../store/lock.ts';
import type { Session } from './session.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Does something as the worktree's only controller. A stop signal aborts `signal`, so that children end first. */
export async function asController<Result>(
  session: Session,
  act: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const onSignal = (): void => stop.abort();
  const release = await acquireLock(session.stateDir);
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  try {
    return await act(stop.signal);
  } finally {
    await release();
    for (const name of STOP_SIGNALS) process.off(name, onSignal);
  }
}
