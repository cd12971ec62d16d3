import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runProcess } from '../../scripts/workspace/process.ts';
import { readProcess } from '../../scripts/workspace/process-table.ts';
import { temporaryFolder } from './project.ts';

const MODULE = new URL('../../scripts/workspace/process.ts', import.meta.url).href;
const ESCAPES = `sleep 60 & echo $!; setsid sleep 60 & echo $!; (setsid sleep 60 & echo $!); env -i sleep 60 & echo $!`;
const onLinux = test.runIf(process.platform === 'linux');

const shell = (script, options = {}) =>
  runProcess({ argv: ['bash', '-c', script], cwd: '/', env: process.env, timeoutMs: 60_000, ...options });
const survivors = (output) => output.match(/^\d+$/gm).filter((pid) => readProcess(Number(pid)));

function startController(code) {
  const script = `const { runProcess, adoptProcesses } = await import(${JSON.stringify(MODULE)}); ${code}`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('reports the exit code and both streams, also when written by path', async () => {
  const result = await shell('echo out > /dev/stdout; echo érr > /dev/stderr; exit 3');
  expect(result).toMatchObject({ exitCode: 3, timedOut: false, cancelled: false, stderrTail: 'érr\n' });
  expect(result.tail.split('\n').sort()).toEqual(['', 'out', 'érr']);
});

test('stdin holds the input, or else is closed', async () => {
  expect((await shell('wc -c', { input: 'x'.repeat(1_000_000) })).tail.trim()).toBe('1000000');
  expect(await shell('cat')).toMatchObject({ exitCode: 0, tail: '' });
  expect(await shell('exit 0', { input: 'x'.repeat(1_000_000) })).toMatchObject({ exitCode: 0, spawnError: null });
});

test('the environment is the given one alone', async () => {
  expect((await shell('echo "$HOME|$ONLY"', { env: { PATH: process.env.PATH, ONLY: '1' } })).tail).toBe('|1\n');
});

test('a program that cannot start is named', async () => {
  const result = await shell('', { argv: ['veriloop-no-such-program'] });
  expect(result).toMatchObject({ exitCode: null, spawnError: expect.stringContaining('veriloop-no-such-program') });
});

test('a timeout beyond the range of timers does not fire at once', async () => {
  expect(await shell('sleep 0.1', { timeoutMs: 2 ** 40 })).toMatchObject({ exitCode: 0, timedOut: false });
});

onLinux('no descendant outlives a normal exit', async () => {
  const result = await shell(ESCAPES);
  expect(result.exitCode).toBe(0);
  expect(survivors(result.tail)).toEqual([]);
});

onLinux('a daemon that is still starting when its parent exits is ended too', async () => {
  for (let round = 0; round < 30; round++) {
    const { tail } = await shell(`setsid ${'env '.repeat(round)} sleep 60 & echo $!`);
    expect(survivors(tail)).toEqual([]);
  }
});

onLinux('no descendant outlives a timeout, even one that ignores SIGTERM', async () => {
  const result = await shell(`trap '' TERM; ${ESCAPES}; env -i setsid sleep 60 & echo $!; wait`, { timeoutMs: 1500 });
  expect(result).toMatchObject({ timedOut: true, exitCode: null });
  expect(survivors(result.tail)).toEqual([]);
});

test('a cancelled process may clean up first', async () => {
  const stop = new AbortController();
  const script = `trap 'echo cleaned; exit 0' TERM; echo ready; while :; do sleep 0.05; done`;
  const result = await shell(script, { signal: stop.signal, onStdout: () => stop.abort() });
  expect(result).toMatchObject({ cancelled: true, exitCode: null, tail: expect.stringContaining('cleaned') });
  expect(await shell('echo started', { signal: stop.signal })).toMatchObject({ cancelled: true, tail: '' });
});

test('a process that hangs after its result is ended, and the result kept', async () => {
  const done = new AbortController();
  const result = await shell('echo result; sleep 60', { finished: done.signal, onStdout: () => done.abort() });
  expect(result).toMatchObject({ timedOut: false, cancelled: false, tail: 'result\n' });
});

test('ending one process spares another', async () => {
  const [slow] = await Promise.all([shell('sleep 0.5; echo alive'), shell('sleep 60 &')]);
  expect(slow.tail).toBe('alive\n');
});

test('a gigabyte on one line stays within 200 MB', async () => {
  const controller = startController(`
    const { tail } = await runProcess({ argv: ['head', '-c', '1000000000', '/dev/zero'], cwd: '/', env: process.env, timeoutMs: 1e6 });
    console.log(JSON.stringify([tail.length, process.resourceUsage().maxRSS / 1024]));`);
  const [length, megabytes] = JSON.parse(String(await once(controller.stdout, 'data')));
  expect(length).toBe(16 * 1024);
  expect(megabytes).toBeLessThan(200);
});

onLinux("a killed controller's child dies with it, and the next controller ends the rest", async () => {
  const dir = temporaryFolder();
  const pids = join(dir, 'pids');
  const script = 'setsid sleep 60 & sleep 0.3; echo "$$ $!" > draft; mv draft pids; wait';
  const adopt = (folder) => `await adoptProcesses(${JSON.stringify(folder)});`;
  const options = JSON.stringify({ argv: ['bash', '-c', script], cwd: dir, timeoutMs: 60_000 });
  const first = startController(`${adopt(dir)} await runProcess({ ...${options}, env: process.env });`);
  await vi.waitUntil(() => existsSync(pids), 30_000);
  const [child, escaped] = readFileSync(pids, 'utf8').split(' ').map(Number);
  first.kill('SIGKILL');
  await vi.waitUntil(() => !readProcess(child), 30_000);
  await once(startController(adopt(temporaryFolder())), 'exit');
  expect(readProcess(escaped)).not.toBeNull();
  await once(startController(adopt(dir)), 'exit');
  expect(readProcess(escaped)).toBeNull();
});

test('a controller that is killed while its pipes are being made leaves no folder', async () => {
  const dir = temporaryFolder();
  const controller = startController(`process.env.TMPDIR = ${JSON.stringify(dir)};
    runProcess({ argv: ['true'], cwd: '/', env: process.env, timeoutMs: 60_000 });
    process.kill(process.pid, 'SIGKILL');`);
  expect(await once(controller, 'exit')).toEqual([null, 'SIGKILL']);
  await vi.waitUntil(() => !readdirSync(dir).some((name) => name.startsWith('veriloop-pipes-')), 30_000);
});
