import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { acquireLock, lockOwner } from '../../scripts/store/lock.ts';
import { UsageError } from '../../scripts/usage-error.ts';
import { temporaryFolder } from '../workspace/project.ts';

const MODULE = new URL('../../scripts/store/lock.ts', import.meta.url).href;

/** A process that is ready to try for the lock, and holds it until it is killed. */
async function startContender(dir) {
  const script = `
    const { acquireLock } = await import(${JSON.stringify(MODULE)});
    process.on('message', () => acquireLock(${JSON.stringify(dir)}).then(() => 'won', String).then((text) => process.send(text)));
    process.send('ready');`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child, 'message');
  return {
    pid: child.pid,
    attempt: async () => child.send('go') && (await once(child, 'message'))[0],
    kill: () => child.kill('SIGKILL') && once(child, 'exit'),
  };
}

test('a second controller is refused, naming the first, until that lets go', async () => {
  const dir = temporaryFolder();
  expect(lockOwner(dir)).toBeNull();
  const release = await acquireLock(dir);
  expect(lockOwner(dir)).toEqual({ pid: process.pid });
  await expect(acquireLock(dir)).rejects.toThrow(`pid ${process.pid}`);
  await release();
  expect(lockOwner(dir)).toBeNull();
  await (await acquireLock(dir))();
});

test("exactly one of several recovers a killed owner's lock", async () => {
  const dir = temporaryFolder();
  const [owner, ...others] = await Promise.all([1, 2, 3, 4].map(() => startContender(dir)));
  expect(await owner.attempt()).toBe('won');
  await owner.kill();
  expect(lockOwner(dir)).toBeNull();
  const outcomes = await Promise.all(others.map((other) => other.attempt()));
  expect(outcomes.filter((outcome) => outcome === 'won')).toHaveLength(1);
  expect(lockOwner(dir)).toEqual({ pid: others[outcomes.indexOf('won')].pid });
});

test('an owner in another pid namespace is alive until its heartbeat stops', async () => {
  const dir = temporaryFolder();
  mkdirSync(join(dir, 'lock'));
  writeFileSync(join(dir, 'lock.json'), JSON.stringify({ pid: 2, scope: 'elsewhere' }));
  await expect(acquireLock(dir)).rejects.toThrow(UsageError);
  utimesSync(join(dir, 'lock'), 1, 1);
  await (await acquireLock(dir))();
});

test.runIf(process.platform === 'linux')('a suspended owner keeps its lock, and a reused pid does not', async () => {
  const dir = temporaryFolder();
  await (await acquireLock(dir))();
  mkdirSync(join(dir, 'lock'));
  utimesSync(join(dir, 'lock'), 1, 1);
  expect(lockOwner(dir)).toEqual({ pid: process.pid });
  const owner = JSON.parse(readFileSync(join(dir, 'lock.json'), 'utf8'));
  writeFileSync(join(dir, 'lock.json'), JSON.stringify({ ...owner, started: 'earlier' }));
  expect(lockOwner(dir)).toBeNull();
});

test('no heartbeat outlives the lock, and one that finds it gone says so', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const [dir, onLost] = [temporaryFolder(), vi.fn()];
  const release = await acquireLock(dir, onLost);
  utimesSync(join(dir, 'lock'), 1, 1);
  vi.advanceTimersToNextTimer();
  expect(statSync(join(dir, 'lock')).mtimeMs).toBeGreaterThan(1000);
  await release();
  expect([vi.getTimerCount(), onLost.mock.calls]).toEqual([0, []]);

  const releaseLost = await acquireLock(dir, onLost);
  rmSync(join(dir, 'lock'), { recursive: true });
  vi.advanceTimersToNextTimer();
  expect(onLost).toHaveBeenCalledOnce();
  await releaseLost();
});
