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
  let isLost = false;
  const release = await acquireLock(session.stateDir, () => {
    isLost = true;
    stop.abort();
  });
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  const [acted] = await Promise.allSettled([act(stop.signal)]);
  // Work that the loss cut short may end as an ordinary pause, which would say that its progress is kept.
  const wasCutShort = isLost;
  await release();
  for (const name of STOP_SIGNALS) process.off(name, onSignal);
  if (acted.status === 'fulfilled' && !wasCutShort) return acted.value;
  if (acted.status === 'rejected' && !isLost) throw acted.reason;
  const message = `The state folder ${session.stateDir} was deleted while this command worked, so it has stopped. The edits so far are in the worktree.`;
  throw Object.assign(new Error(message), { code: 'ENOENT' });
}
