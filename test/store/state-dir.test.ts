import { readdirSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { stateDir } from '../../scripts/store/state-dir.ts';
import { folderAt, temporaryFolder } from '../workspace/project.ts';

afterEach(() => vi.unstubAllEnvs());

function setUp() {
  const machine = folderAt(temporaryFolder());
  machine.write({ 'project/a': '', 'not-a-folder': '' });
  vi.stubEnv('VERILOOP_STATE_DIR', '');
  vi.stubEnv('XDG_STATE_HOME', machine.path('state'));
  vi.stubEnv('TMPDIR', machine.path('tmp'));
  return { machine, root: machine.path('project') };
}

test('each worktree has one private folder', () => {
  const { machine, root } = setUp();
  const dir = stateDir(root);
  expect(dirname(dir)).toBe(machine.path('state/veriloop'));
  expect(statSync(dir).mode & 0o777).toBe(0o700);
  expect(stateDir(root)).toBe(dir);
  expect(stateDir(`${root}-2`)).not.toBe(dir);
});

test('a run that began in the temp folder is found there later', () => {
  const { machine, root } = setUp();
  vi.stubEnv('XDG_STATE_HOME', machine.path('not-a-folder'));
  const dir = stateDir(root);
  expect(dir).toContain(machine.path('tmp'));
  folderAt(dir).write({ 'run/journal.jsonl': '' });
  vi.stubEnv('XDG_STATE_HOME', machine.path('state'));
  expect(stateDir(root)).toBe(dir);
});

test('VERILOOP_STATE_DIR names the parent, which must lie outside the worktree', () => {
  const { machine, root } = setUp();
  vi.stubEnv('VERILOOP_STATE_DIR', machine.path('chosen'));
  expect(dirname(stateDir(root))).toBe(machine.path('chosen'));
  symlinkSync(root, machine.path('link'));
  for (const inside of ['project/state', 'link/state']) {
    vi.stubEnv('VERILOOP_STATE_DIR', machine.path(inside));
    expect(() => stateDir(root)).toThrow(/writable folder outside/);
  }
  expect(readdirSync(root)).toEqual(['a']);
});

test("a link in the folder's place is passed over", () => {
  const { machine, root } = setUp();
  const dir = stateDir(root);
  machine.remove(`state/veriloop/${basename(dir)}`);
  symlinkSync(machine.root, dir);
  expect(stateDir(root)).toContain(machine.path('tmp'));
});
