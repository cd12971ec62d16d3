import { readFileSync, readlinkSync, statSync, utimesSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { readProcess } from '../workspace/process-table.ts';

const HEARTBEAT_MS = 2000;
const STALE_MS = 20_000;
const TURN = { stale: 5000, retries: { retries: 400, factor: 1, minTimeout: 25 }, onCompromised() {} };

interface Owner {
  pid: number;
  /** Where the pid means something: the boot and pid namespace, or else the host. */
  scope: string;
  started: string | undefined;
}

/** Makes this process the only controller of a state folder, and returns the function that lets go. `onLost` is called if the lock is deleted or taken over. */
export async function acquireLock(dir: string, onLost = (): void => {}): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const path = join(dir, 'lock');
  await mkdir(dir, { recursive: true });
  // Contenders take turns, so that none removes a lock that another has just recovered.
  const endTurn = await lockfile.lock(dir, { ...TURN, lockfilePath: `${path}.turn` });
  try {
    const owner = lockOwner(dir);
    if (owner) {
      throw new UsageError(
        `Another Veriloop command (pid ${owner.pid}) is working in this worktree. ` +
          'Wait for it or stop it; `veriloop status` shows where it is.',
      );
    }
    await rm(path, { recursive: true, force: true });
    const self: Owner = { pid: process.pid, scope: readPidScope(), started: readProcess(process.pid)?.started };
    await writeFile(`${path}.json`, JSON.stringify(self));
    await mkdir(path);
    const heartbeat = setInterval(() => beat(path, self) || onLost(), HEARTBEAT_MS).unref();
    return async () => {
      clearInterval(heartbeat);
      if (beat(path, self)) await rm(path, { recursive: true, force: true });
      else onLost();
    };
  } finally {
    await endTurn().catch(() => {});
  }
}

/** False where the lock is no longer this owner's. Synchronous, so that none is under way when the lock is let go. */
function beat(path: string, self: Owner): boolean {
  try {
    if (readFileSync(`${path}.json`, 'utf8') !== JSON.stringify(self)) return false;
    utimesSync(path, new Date(), new Date());
    return true;
  } catch {
    return false;
  }
}

/** The live process that holds the lock, if any. */
export function lockOwner(dir: string): { pid: number } | null {
  try {
    const heartbeatAge = Date.now() - statSync(join(dir, 'lock')).mtimeMs;
    const owner: Owner = JSON.parse(readFileSync(join(dir, 'lock.json'), 'utf8'));
    return isAlive(owner, heartbeatAge) ? { pid: owner.pid } : null;
  } catch {
    return null;
  }
}

function isAlive(owner: Owner, heartbeatAge: number): boolean {
  if (owner.scope !== readPidScope()) return heartbeatAge < STALE_MS;
  if (owner.started) return readProcess(owner.pid)?.started === owner.started;
  try {
    // Without start times, a pid from before the last boot proves nothing.
    return heartbeatAge < uptime() * 1000 && process.kill(owner.pid, 0);
  } catch (error) {
    // A sandbox may forbid the question.
    return (error as NodeJS.ErrnoException).code !== 'ESRCH' && heartbeatAge < STALE_MS;
  }
}

function readPidScope(): string {
  try {
    return `${readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}
