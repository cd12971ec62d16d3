import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packPath } from '../pack.ts';
import { lockOwner } from '../store/lock.ts';
import { type Decision, decide } from '../workflow/decide.ts';
import { hasBegun } from '../workflow/events.ts';
import { isForController, nextDelegations } from './pending.ts';
import type { Session } from './session.ts';

const MAX_BLOCK_MS = 60_000;
const POLL_MS = 15;
const SANDBOX_INIT = /^([^\0]*\/)?(codex-linux-sandbox|bwrap)\0/;

/**
 * Moves a run on until someone else is needed, or for a minute. The controller's steps run in a detached process,
 * which ends when they do, so that checks go on while the host's reviewer works.
 */
export async function advance(session: Session): Promise<Decision> {
  const deadline = Date.now() + MAX_BLOCK_MS;
  let child: ChildProcess | undefined;
  for (;;) {
    const busy = lockOwner(session.stateDir) !== null || (child?.exitCode === null && child.signalCode === null);
    const events = session.journal.read();
    const decision = decide(events);
    const work = decision.steps.filter((step) => isForController(step, false));
    if (work.length > 0 && !busy) {
      const wasCutShort = work.some(({ key }) => hasBegun(events, key)) || (child && child.exitCode !== 0);
      // In the foreground the work finishes whatever the host does to stray processes, and an error is seen.
      if (wasCutShort || killsWhatIsLeft()) return (await import('./execute.ts')).workOff(session);
      child = spawn(process.execPath, [packPath('scripts/main.js'), 'background'], {
        cwd: session.root,
        detached: true,
        stdio: 'ignore',
      });
      child.unref();
    }
    const isHostsTurn = nextDelegations(decision.steps, decision.run.start.host).length > 0;
    if (isHostsTurn || (work.length === 0 && !busy) || Date.now() > deadline) return decision;
    await sleep(POLL_MS);
  }
}

/** These sandboxes give each command a process namespace, which ends with it, in the middle of a check if need be. */
function killsWhatIsLeft(): boolean {
  try {
    return SANDBOX_INIT.test(readFileSync('/proc/1/cmdline', 'utf8'));
  } catch {
    return false;
  }
}
