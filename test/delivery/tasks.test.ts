import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { confirmSpec } from '../../scripts/spec/confirm.ts';
import { RIGHT, STUB, spec } from '../fixtures/loop.ts';
import { createDelivery } from './remote.ts';

const run = (name, ...flags) => ['run', `specs/${name}`, '--no-prd', '--worktree', ...flags];

async function withSpecs(loop, specs) {
  for (const [name, text] of Object.entries(specs)) {
    loop.write({ [`specs/${name}/IA.md`]: text });
    await confirmSpec(loop.root, `specs/${name}/IA.md`);
  }
}

test('two tasks run at once beside the edits of the user, leave no worktree, and merge', async () => {
  // Each developer waits for the other, and needs the ignored dependency.
  const shell = `name=$(basename "$PWD"); touch "$OUT/$name"; until [ -f "$OUT/one" -a -f "$OUT/two" ]; do sleep 0.1; done; cp node_modules/dep "$name.txt"`;
  const loop = await createDelivery({
    ia: null,
    files: { ...STUB, '.gitignore': 'node_modules\n' },
    developer: { write: RIGHT, shell },
  });
  await withSpecs(loop, { one: spec(), two: spec().replace('# Adding', '# Summing') });
  loop.write({ 'node_modules/dep': 'carried\n', 'mine.txt': 'mine\n' });

  const ended = await Promise.all(['one', 'two'].map((name) => loop.type(run(name, '--commit'))));
  expect(ended.map(({ exit, json }) => [exit, json.branch, json.worktree])).toEqual([
    [0, 'veriloop/one', null],
    [0, 'veriloop/two', null],
  ]);
  expect(loop.read('add.sh')).toBe(STUB['add.sh']);
  expect(loop.filesOf('veriloop/one')).toEqual(['add.sh', 'one.txt', 'specs/one/IA.md', 'specs/one/REVIEW.md']);
  expect((await loop.type(['status'])).json.history.map(({ spec }) => spec).sort()).toEqual([
    'specs/one/IA.md',
    'specs/two/IA.md',
  ]);

  const calls = loop.calls().length;
  expect((await loop.type(run('one', '--pr'))).json).toMatchObject({ commit: ended[0].json.commit, worktree: null });
  expect([loop.count('created'), loop.calls().length]).toEqual([1, calls]);
  expect((await loop.type(['status'])).json.history).toHaveLength(2);
  for (const name of ['one', 'two']) loop.git('merge', '--no-edit', `veriloop/${name}`);
  expect([loop.read('one.txt'), loop.read('two.txt'), loop.read('mine.txt')]).toEqual([
    'carried\n',
    'carried\n',
    'mine\n',
  ]);
});

test('status, approve and abort reach a task from the main checkout, and a worktree that holds more than its commit stays', async () => {
  const loop = await createDelivery({
    ia: null,
    files: { ...STUB, '.gitignore': '*.db\nscratch/\n', 'build/make.sh': '' },
    config: { profiles: { default: { stages: ['commands', 'review', 'human'] } } },
    developer: [{ write: RIGHT }, { write: { 'half.txt': 'half\n' }, exit: 75 }],
  });
  await withSpecs(loop, { one: spec(), two: spec() });
  expect((await loop.type(run('missing'))).exit).toBe(2);
  expect((await loop.type(run('one', '--commit'))).json.paused).toBe('human');
  expect((await loop.type(run('two'))).json.next).toBe('veriloop run specs/two/IA.md --no-prd --worktree');
  const edited = `${loop.read('.agent-review/config.json')}\n`;
  loop.worktree('two').write({ '.agent-review/config.json': edited });
  loop.write({ '.agent-review/config.json': edited.trim() });
  await loop.type(run('two'));
  expect(loop.worktree('two').read('.agent-review/config.json')).toBe(edited);
  expect((await loop.type(['status'])).json.tasks).toMatchObject([
    { task: 'one', paused: 'human' },
    { task: 'two', state: 'paused' },
  ]);
  expect(await loop.type(['abort'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('--task one   or   --task two'),
  });
  expect((await loop.type(['abort', '--task', 'two'])).exit).toBe(1);
  expect(loop.worktree('two').read('half.txt')).toBe('half\n');

  loop.worktree('one').write({ 'data.db': 'precious\n', 'build/keys.db': 'precious\n', 'scratch/lib/a': '' });
  loop.worktree('one').git('init', '-q', 'scratch/lib');
  const { exit, stdout } = await loop.cli(['approve'], { env: loop.env });
  expect([exit, stdout]).toEqual([
    0,
    expect.stringContaining('is kept: no commit holds build/keys.db, data.db, scratch'),
  ]);
  expect(loop.filesOf('veriloop/one')).toContain('add.sh');
  expect(existsSync(loop.worktree('one').path('data.db'))).toBe(true);
});

test("a discarded task's commits are not taken for the base, and the user's own worktree is not taken for a task", async () => {
  const loop = await createDelivery({ ia: null, developer: { exit: 75 } });
  await withSpecs(loop, { one: spec() });
  loop.git('switch', '-q', '-c', 'ahead');
  loop.commit({ 'mine.txt': 'mine\n' });
  expect((await loop.type(run('one', '--commit'))).exit).toBe(3);
  loop.worktree('one').commit({ 'unjudged.txt': '' });
  loop.git('worktree', 'remove', '--force', loop.worktree('one').root);
  expect(await loop.type(run('one', '--commit'))).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('unjudged.txt'),
  });

  await withSpecs(loop, { two: spec() });
  loop.git('worktree', 'add', '-q', '-b', 'veriloop/two', loop.worktree('two').root);
  expect((await loop.type(run('two', '--commit'))).stderr).toContain('Veriloop did not make');
  expect((await loop.type(['abort', '--task', 'two'])).stderr).toContain('is no task');
});

test("the ignored runs of a program's pieces outlive its worktree, and its pull request needs no further call", async () => {
  const loop = await createDelivery({ ia: null, files: { ...STUB, '.gitignore': '.agent-review/\n' } });
  await withSpecs(loop, { shop: spec(), 'shop/a': spec() });
  expect((await loop.type(run('shop', '--commit'))).json.worktree).toBe(null);
  expect(loop.exists('.agent-review/programs/shop/a/runs/001/run.json')).toBe(true);
  const calls = loop.calls().length;
  expect([(await loop.type(run('shop', '--pr'))).exit, loop.calls().length]).toEqual([0, calls]);
});
