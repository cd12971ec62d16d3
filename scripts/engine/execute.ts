import type { Decision } from '../workflow/decide.ts';
import { adoptProcesses } from '../workspace/process.ts';
import { openRepository } from '../workspace/repository.ts';
import { asController } from './controller.ts';
import { drive, type Execution } from './drive.ts';
import type { Session } from './session.ts';
import { tidy } from './tidy.ts';

/** Takes the worktree's run on until it ends, needs someone else or is interrupted. Needs the lock. */
export async function execute(session: Session, execution: Execution): Promise<Decision> {
  const [repository] = await Promise.all([
    openRepository(session.root, session.stateDir),
    adoptProcesses(session.stateDir),
  ]);
  const decision = await drive({ ...execution, session, repository });
  await tidy(session);
  return decision;
}

/** Performs the controller's pending steps, without sleeping through any pause. */
export function workOff(session: Session): Promise<Decision> {
  return asController(session, (signal) => execute(session, { signal, wait: false }));
}
