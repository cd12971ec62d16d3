import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acquireLock } from '../../scripts/store/lock.ts';
import { adds, createLoop, RIGHT, WRONG } from '../fixtures/loop.ts';
import { createProject } from '../workspace/project.ts';
import { createUser } from './user.ts';

const SETTINGS = '.claude/settings.json';
const THEIRS = { model: 'opus', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }], Setup: [] } };

test('the hook joins those that are there, once, and --uninstall gives the file back as it was', async () => {
  const before = `${JSON.stringify(THEIRS, null, '\t')}\n`.replaceAll('\n', '\r\n');
  const project = createProject({ 'dotfiles/claude.json': before });
  mkdirSync(project.path('.claude'));
  symlinkSync('../dotfiles/claude.json', project.path(SETTINGS));
  const install = (...flags) => createUser().veriloop(project.root, 'install', ...flags);
  await install('--hook');
  expect((await install('--hook')).stdout).toContain('unchanged .codex/hooks.json');
  const commands = JSON.parse(project.read(SETTINGS)).hooks.Stop.map(({ hooks }) => hooks[0].command);
  expect(commands).toEqual(['say done', expect.stringContaining('.claude/skills/veriloop/cli" hook')]);

  await install('--uninstall', '--hook', '--host', 'claude');
  expect([project.read(SETTINGS), lstatSync(project.path(SETTINGS)).isSymbolicLink()]).toEqual([before, true]);
  expect(existsSync(project.path('.claude/skills/veriloop'))).toBe(true);
  // Codex's hook runs the controller that it shares with OpenCode.
  await install('--uninstall', '--host', 'opencode');
  expect(existsSync(project.path('.codex'))).toBe(false);
});

test('a command that the user edited is neither replaced nor removed', async () => {
  const project = createProject({ 'a.txt': '' });
  const install = (...flags) => createUser().veriloop(project.root, 'install', '--hook', '--host', 'claude', ...flags);
  await install();
  const edited = project.read(SETTINGS).replace('"node ', '"npm run fmt && node ');
  project.write({ [SETTINGS]: edited });
  for (const flags of [[], ['--uninstall']])
    expect((await install(...flags)).stdout).toMatch(/kept +\.claude\/settings/);
  expect(project.read(SETTINGS)).toBe(edited);
});

test.each(['{"hooks": ', '{"hooks": {"Stop": {}}}'])('settings of %s stop the whole install', async (text) => {
  const project = createProject({ '.codex/hooks.json': text });
  const { exitCode, stderr } = await createUser().veriloop(project.root, 'install', '--hook');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('hooks.json must')]);
  expect(project.git('status', '--porcelain')).toBe('');
});

async function createHooked(options = {}) {
  const files = { ...RIGHT, 'test/add.test.sh': `${adds(2, 3)}\n` };
  const checks = ['echo >> "$OUT/runs"; sh test/add.test.sh'];
  const loop = await createLoop({ files, ia: null, config: { checks }, ...options });
  const stop = async (isActive = false, variables = {}) => {
    const input = JSON.stringify({ session_id: 'one', stop_hook_active: isActive });
    const env = { PATH: process.env.PATH, HOME: loop.out, ...variables };
    const { exit, json } = await loop.cli(['hook'], { input, env, extendEnv: false });
    expect(exit).toBe(0);
    return json;
  };
  return { ...loop, stop };
}

test('a red change is sent back three times, checked once, and held again only after another edit', async () => {
  const loop = await createHooked();
  loop.write(WRONG);
  expect(await loop.stop()).toEqual({ decision: 'block', reason: expect.stringContaining('sh test/add.test.sh: red') });
  const runs = loop.noted('runs');
  expect((await loop.stop(true)).reason).toContain('2 of 3');
  expect((await loop.stop(true)).reason).toContain('3 of 3');
  expect(await loop.stop(true)).toEqual({ systemMessage: expect.stringContaining('Not passed') });
  expect(await loop.stop()).not.toHaveProperty('decision');
  expect(loop.noted('runs')).toBe(runs);

  loop.write({ 'add.sh': 'echo 0\n' });
  expect((await loop.stop()).reason).toContain('1 of 3');
  expect(loop.calls()).toEqual([]);
});

test('an old test that was bent to the code sends the agent back once', async () => {
  const loop = await createHooked();
  loop.write({ ...WRONG, 'test/add.test.sh': 'test "$(sh add.sh 2 3)" = -1\n' });
  expect((await loop.stop()).reason).toContain('A test of the base fails on the new code');
  expect(await loop.stop(true)).toEqual({ systemMessage: expect.stringMatching(/Warning.* A test of the base fails/) });
});

test("it runs nothing for an empty change, for Veriloop's own agents, or while a loop is unfinished", async () => {
  const loop = await createHooked({ ia: undefined });
  loop.write({ [SETTINGS]: '{}' });
  expect(await loop.stop()).toEqual({});
  loop.write(WRONG);
  expect(await loop.stop(false, { VERILOOP_CHILD_1: 'x' })).toEqual({});
  const release = await acquireLock(join(loop.state, readdirSync(loop.state)[0]));
  expect(await loop.stop()).toEqual({});
  await release();
  expect(loop.noted('runs')).toBe('');
  await loop.start('--fresh-agents', '--develop');
  expect(await loop.stop()).not.toHaveProperty('decision');
  await loop.cli(['abort']);
  expect(await loop.stop()).toHaveProperty('decision', 'block');
});

test('with no verdict the agent is let go, and the user is told why', async () => {
  const loop = await createHooked();
  loop.write({ ...WRONG, '.agent-review/config.json': '{' });
  expect(await loop.stop()).toEqual({ systemMessage: expect.stringMatching(/did not check.*config\.json/) });
});
