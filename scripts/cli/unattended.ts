import { execute } from '../engine/execute.ts';
import type { Session } from '../engine/session.ts';
import { followProgress } from '../report/progress.ts';
import type { Output } from './command.ts';
import { outcomeOf } from './outcome.ts';

/** Executes the current run to its next stop, with progress on stderr. Needs the lock. */
export async function runUnattended(
  session: Session,
  signal: AbortSignal,
  { wait }: { wait: boolean },
): Promise<Output> {
  const progress = followProgress(session.journal.read, process.stderr);
  try {
    return outcomeOf(
      await execute(session, { signal, wait: wait && !process.env.CI, onActivity: progress.onActivity }),
    );
  } finally {
    progress.stop();
  }
}
