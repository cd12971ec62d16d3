import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses, type ProcessEntry } from './process-table.ts';

const TERMINATE_GRACE_MS = 2000;
/** A process stuck in the kernel outlasts any number. */
const MAX_KILLS = 50;
const POLL_MS = 20;

/** Ends the session of `leader`, whatever bears `marker` in its environment, and the descendants of both. */
export async function endDescendants(marker: string, leader?: number): Promise<void> {
  const sessions = new Set(leader ? [leader] : []);
  const find = async () => {
    const table = await listProcesses(marker, leader !== undefined);
    // Where processes cannot be listed, the leader's group is all that can be reached.
    return table.length === 0 && leader ? signalAll([-leader], 0) : findDescendants(table, sessions);
  };
  if (signalAll(await find(), 'SIGTERM').length === 0) return;
  const killAt = Date.now() + TERMINATE_GRACE_MS;
  for (let kills = 0; kills < MAX_KILLS; ) {
    await sleep(POLL_MS);
    const signal = Date.now() < killAt ? 0 : 'SIGKILL';
    if (signalAll(await find(), signal).length === 0) return;
    if (signal) kills++;
  }
}

/** Adds to `sessions` as it goes: a session outlasts the parent through which it was found. */
function findDescendants(table: ProcessEntry[], sessions: Set<number>): number[] {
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

/** Returns those that were there to receive it. Signal 0 only asks. */
function signalAll(pids: number[], signal: NodeJS.Signals | 0): number[] {
  return pids.filter((pid) => {
    try {
      return process.kill(pid, signal);
    } catch {
      return false;
    }
  });
}
