import { expect, test } from 'vitest';
import { createLoop, RIGHT, spec } from '../fixtures/loop.ts';

const config = (keys) => ({ '.agent-review/config.json': JSON.stringify(keys) });

test.each([
  ['no specification', { ia: null }, {}, [], 'draft-spec'],
  ['an unconfirmed specification', { ia: null }, { 'IA.md': spec() }, [], 'veriloop confirm IA.md'],
  ['no scope bounds', { ia: null }, { 'IA.md': spec().replace(/## Scope[^#]*/, '') }, [], /scope.*\?|\?.*scope/i],
  ['an unknown config key', {}, config({ max_iterations: 9 }), [], 'config.json: $.max_iterations is not a known key'],
  [
    'a stored relaxed mode',
    {},
    config({ blind_mode: 'relaxed' }),
    [],
    '$.blind_mode must be one of "strict", got "relaxed"',
  ],
  [
    'a bad value in a role',
    {},
    config({ roles: { gate: { timeout_secs: '9' } } }),
    [],
    '$.roles.gate.timeout_secs must be number',
  ],
  ['broken JSON', {}, { '.agent-review/config.json': '{\n"a": 1,\n}' }, [], 'config.json:3'],
  ['a broken ledger', {}, { '.agent-review/ledger.json': '{}' }, [], 'ledger.json: $.findings is required'],
  ['an unknown flag', {}, {}, ['--max-iterations', '9'], 'max-iterations'],
  ['a repeated flag', {}, {}, ['--base', 'a', '--base', 'b'], 'Give --base once'],
  ['a base that --develop would ignore', {}, {}, ['--develop', '--base', 'main'], 'Leave out --base'],
  ['an unknown base', {}, {}, ['--base', 'nowhere'], 'nowhere'],
  ['a change that is already there', {}, { 'mine.txt': 'x' }, [], /mine\.txt.*--no-develop.*--develop/],
  ['no change to verify', {}, {}, ['--no-develop'], 'no change to verify'],
])('%s is exit 2, names the cause and starts nothing', async (_, setup, files, flags, message) => {
  const loop = await createLoop(setup);
  loop.write(files);
  const before = loop.git('status', '--porcelain', '--untracked-files=all');
  const { exit, stderr, json } = await loop.run(...flags);
  expect(exit).toBe(2);
  expect(stderr).toMatch(message);
  expect(json.error).toMatch(message);
  expect([loop.calls(), loop.git('status', '--porcelain', '--untracked-files=all')]).toEqual([[], before]);
});

test('a specification that was edited needs confirming again', async () => {
  const loop = await createLoop();
  loop.write({ 'IA.md': loop.read('IA.md').replace('a sum', 'the sum') });
  expect((await loop.run()).exit).toBe(2);
  expect(await loop.cli(['confirm', 'IA.md'])).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('sh add.sh 2 3'),
  });
  expect((await loop.run('--no-prd')).exit).toBe(0);
});

test('--no-develop verifies the change since --base, without a developer', async () => {
  const loop = await createLoop();
  loop.git('tag', 'before');
  loop.commit(RIGHT);
  expect((await loop.run('--no-develop', '--base', 'before', '--no-prd')).json.exit_reason).toBe('goal_met');
  expect([loop.roles(), loop.record().changed_files]).toEqual([['reviewer', 'gate'], ['add.sh']]);
});

test("--develop leaves the user's own work out of the change, and in the worktree", async () => {
  const loop = await createLoop();
  loop.write({ 'mine.txt': 'x' });
  expect((await loop.start('--fresh-agents')).json).toMatchObject({
    do: 'ask',
    answers: { develop: 'veriloop start IA.md --fresh-agents --develop' },
  });
  expect((await loop.run('--develop', '--no-prd')).json.exit_reason).toBe('goal_met');
  expect([loop.record().changed_files, loop.read('mine.txt')]).toEqual([['add.sh'], 'x']);
});

test('each role gets its configured model, and inherit gives none', async () => {
  const loop = await createLoop({
    config: { roles: { developer: 'inherit', reviewer: 'careful-1', gate: { model: 'hard-2' } } },
  });
  await loop.run();
  const models = Object.fromEntries(loop.calls().map(({ role, model }) => [role, model]));
  expect(models).toStrictEqual({ developer: undefined, reviewer: 'careful-1', gate: 'hard-2', writer: undefined });
});

test('a second run is refused while one is live, a signal pauses the first, and a resume finishes it', async () => {
  const loop = await createLoop({ reviewer: [{ shell: 'touch "$OUT/busy"; sleep 300' }, {}] });
  const first = loop.spawn(['run', '--json', '--no-prd']);
  await expect.poll(() => loop.calls('reviewer').length, { timeout: 60_000 }).toBe(1);
  expect(await loop.run()).toMatchObject({ exit: 2, stderr: expect.stringContaining(String(first.pid)) });
  first.kill('SIGINT');
  expect(await first).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('"paused":"interrupted"') });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'reviewer', 'gate']);
});

test('abort from a second terminal ends a live run', async () => {
  const loop = await createLoop({ developer: { write: RIGHT, shell: 'sleep 300' } });
  const running = loop.spawn(['run', '--json']);
  await expect.poll(() => loop.read('add.sh'), { timeout: 60_000 }).toBe(RIGHT['add.sh']);
  expect((await loop.cli(['abort', '--json'])).json.exit_reason).toBe('worker_blocked');
  expect((await running).exitCode).toBe(1);
  expect(loop.read('add.sh')).toBe(RIGHT['add.sh']);
});
