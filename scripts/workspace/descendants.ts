import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses } from './process-table.ts';

const TERMINATE_GRACE_MS = 2000;
const KILL_WAIT_MS = 2000;
const POLL_MS = 20;

/** Ends the session of `leader`, whatever bears `marker` in its environment, and the descendants of both. */
export async function endDescendants(marker: string, leader?: number): Promise<void> {
  const sessions = new Set(leader ? [leader] : []);
  const find = () => findDescendants(marker, sessions);
  const group = leader ? [-leader] : [];
  const found = find();
  // Programs often take a second SIGTERM as "skip the clean-up", so each gets just one.
  if (signalAll(found.length > 0 ? found : group, 'SIGTERM') === 0) return;
  const graceEnd = Date.now() + TERMINATE_GRACE_MS;
  do await sleep(POLL_MS);
  while (find().length > 0 && Date.now() < graceEnd);
  signalAll(group, 'SIGKILL');
  while (signalAll(find(), 'SIGKILL') > 0 && Date.now() < graceEnd + KILL_WAIT_MS) await sleep(POLL_MS);
}

/** Adds to `sessions` as it goes: a session outlasts the parent through which it was found. */
function findDescendants(marker: string, sessions: Set<number>): number[] {
  const table = listProcesses(marker);
  const ownSession = table.find(({ pid }) => pid === process.pid)?.session;
  const others = table.filter(({ session }) => session !== ownSession);
  const found = new Set<number>();
  for (let known = -1; known !== found.size; ) {
    known = found.size;
    for (const { pid, parent, session, marked } of others) {
      if (!marked && !found.has(parent) && !sessions.has(session)) continue;
      found.add(pid);
      // Session 0 stands for any session outside this pid namespace.
      if (session > 0) sessions.add(session);
    }
  }
  return [...found];
}

function signalAll(pids: number[], signal: NodeJS.Signals): number {
  return pids.filter((pid) => {
    try {
      return process.kill(pid, signal);
    } catch {
      return false;
    }
  }).length;
}
