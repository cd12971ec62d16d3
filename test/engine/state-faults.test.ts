import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import glob from 'fast-glob';
import { describe, expect, onTestFinished, test } from 'vitest';
import { adds, createLoop, RIGHT, STUB, spec } from '../fixtures/loop.ts';
import { type } from '../fixtures/printed-commands.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

const STACK = /^\s+at /m;
const NOBODY = 65534;

/** Root may read and write anything, so where the suite runs as root, another user gets the project. */
async function asPlainUser(loop) {
  const home = temporaryFolder();
  const folders = [dirname(loop.root), loop.out, loop.state, home];
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+rwX', ...folders]));
  if (process.getuid() !== 0) return loop.cli;
  // This builds the bundle, which that user can then only read.
  await loop.cli(['--version']);
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, ...folders]);
  return (args) => loop.cli(args, { uid: NOBODY, gid: NOBODY, env: { HOME: home, TMPDIR: home } });
}

describe('as a user other than root', () => {
  test('an unreadable folder among the dependencies is passed over', async () => {
    const loop = await createLoop({
      files: { ...STUB, '.gitignore': 'node_modules/\nvolume/\n' },
      ia: spec(`- AC-1: It adds.\n  Check: \`test -f node_modules/open/a && ${adds(2, 3)}\``),
    });
    loop.write({ 'node_modules/open/a': '', 'node_modules/closed/a': '', 'volume/closed/a': '' });
    execFileSync('chmod', ['0', loop.path('node_modules/closed'), loop.path('volume/closed')]);
    const cli = await asPlainUser(loop);
    expect(await cli(['run', '--json', '--no-prd'])).toMatchObject({ json: { exit_reason: 'goal_met' } });
  });

  test('a check may leave read-only and unreadable folders', async () => {
    const litters = 'mkdir -p ro/in shut/in && touch ro/in/a && chmod 555 ro/in ro && chmod 0 shut';
    const loop = await createLoop({ ia: spec(`- AC-1: It adds.\n  Check: \`${litters} && ${adds(2, 3)}\``) });
    const cli = await asPlainUser(loop);
    expect(await cli(['run', '--json', '--no-prd'])).toMatchObject({ json: { exit_reason: 'goal_met' } });
    expect(await cli(['check', 'IA.md'])).toMatchObject({ exit: 0 });
    await expect.poll(loop.trash, { timeout: 30_000 }).toEqual([]);
  });

  test('an unreadable file of the change is named, with no stack', async () => {
    const loop = await createLoop();
    loop.write({ 'closed.txt': 'x' });
    execFileSync('chmod', ['0', loop.path('closed.txt')]);
    const { stderr } = await (await asPlainUser(loop))(['run']);
    expect(stderr).toMatch(/closed\.txt.*Permission denied/);
    expect(stderr).not.toMatch(STACK);
  });
});

test("a journal whose first line is damaged is named, with a way out that keeps the run's trees", async () => {
  const loop = await createLoop({ reviewer: { exit: 75 } });
  await loop.run();
  const [journal] = glob.sync('*/run/journal.jsonl', { cwd: loop.state, absolute: true });
  writeFileSync(journal, readFileSync(journal, 'utf8').replace('"started"', '\0\0'));
  for (const command of ['status', 'abort'])
    expect(await loop.cli([command])).toMatchObject({ exit: 2, stderr: expect.stringContaining('damaged') });
  await type(loop, `${(await loop.run()).stderr.match(/`(rm .*)`/)[1]} && veriloop restore`);
  expect(loop.read('add.sh')).toBe(STUB['add.sh']);
  expect(loop.printed()).not.toMatch(STACK);
});

test.each(['', '; sleep 300'])('a state folder that is deleted under a run is named as the cause%s', async (rest) => {
  const loop = await createLoop();
  loop.setPlan({ developer: { write: RIGHT, shell: `(trap '' TERM; rm -rf '${loop.state}'/*)${rest}` } });
  expect(await loop.run()).toMatchObject({
    exit: 1,
    json: { error: expect.stringMatching(/state folder .* was deleted/) },
  });
  expect(loop.printed()).not.toMatch(STACK);
  expect((await loop.run('--no-develop', '--no-prd')).json.exit_reason).toBe('goal_met');
});

test('a run that loses its lock before its journal does not promise that its progress is kept', async () => {
  const loop = await createLoop();
  loop.setPlan({ developer: { shell: `rm -rf '${loop.state}'/*/lock; sleep 300` } });
  expect(await loop.run()).toMatchObject({ exit: 1, json: { error: expect.stringContaining('was deleted') } });
});

test('a run goes on, and can be undone, in a repository that was renamed during a pause', async () => {
  const loop = await createLoop({ reviewer: [{ exit: 75 }, {}] });
  expect((await loop.run('--no-prd')).exit).toBe(3);
  const renamed = folderAt(`${loop.root} 2`);
  renameSync(loop.root, renamed.root);
  expect(await loop.cli(['run', '--json'], { cwd: renamed.root })).toMatchObject({
    json: { exit_reason: 'goal_met', archival_failures: [] },
  });
  await loop.cli(['restore'], { cwd: renamed.root });
  expect([renamed.read('add.sh'), loop.calls('developer').length]).toEqual([STUB['add.sh'], 1]);
});

test.each(['review', 'check'])(
  'the state stays bounded when `%s` meets a changing 5 MB file, and keeps what restore needs',
  async (command) => {
    const loop = await createLoop({
      files: { ...STUB, '.gitignore': 'local.db' },
      developer: { write: { ...RIGHT, 'local.db': 'wiped' }, exit: 1 },
    });
    loop.write({ 'add.sh': 'echo uncommitted\n', 'local.db': 'rows' });
    await loop.run('--develop');
    for (let round = 0; round < 6; round++) {
      loop.write({ 'model.bin': randomBytes(5 * 2 ** 20) });
      if (round % 2) loop.git('add', 'model.bin');
      expect((await loop.cli([command, 'IA.md'])).exit).toBe(0);
    }
    const sizes = glob.sync('**', { cwd: loop.state, stats: true }).map(({ stats }) => stats.size);
    expect(sizes.reduce((sum, size) => sum + size) / 2 ** 20).toBeLessThan(17);
    await loop.cli(['restore']);
    expect(['add.sh', 'local.db'].map(loop.read)).toEqual(['echo uncommitted\n', 'rows']);
  },
);
