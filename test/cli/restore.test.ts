import { expect, test } from 'vitest';
import { createLoop, RIGHT, STUB, WRONG } from '../fixtures/loop.ts';

test('restore brings back any kept tree, saves what is there first, and leaves .git alone', async () => {
  const loop = await createLoop({ developer: { write: { ...WRONG, 'new.txt': 'x' } }, fixer: { write: RIGHT } });
  expect((await loop.cli(['restore'])).exit).toBe(2);
  loop.write({ 'mine.txt': 'before the run' });
  await loop.run('--develop', '--no-prd');
  loop.write({ 'later.txt': 'after the run' });
  const git = loop.gitDigest();
  const files = () => [loop.read('add.sh'), ...['mine.txt', 'new.txt', 'later.txt'].map(loop.exists)];

  const { json } = await loop.cli(['restore', '--json']);
  expect(files()).toEqual([STUB['add.sh'], true, false, true]);
  const { trees } = (await loop.cli(['restore', '--list', '--json'])).json;
  expect(trees.map(({ label }) => label)).toEqual(['start', 'after development', 'after fix 1', 'saved']);
  await loop.cli(['restore', trees[1].tree]);
  expect(files()).toEqual([WRONG['add.sh'], true, true, false]);
  await loop.cli(json.undo.split(' ').slice(1));
  expect(files()).toEqual([RIGHT['add.sh'], true, true, true]);

  expect(await loop.cli(['restore', 'ffffffff'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('--list') });
  expect([loop.gitDigest(), loop.exists('REVIEW.md'), loop.record().exit_reason]).toEqual([git, true, 'goal_met']);
});

test("restore waits for an unfinished run to be aborted, and then undoes the worker's half-done edits", async () => {
  const loop = await createLoop();
  await loop.play((await loop.start('--fresh-agents')).json);
  expect(await loop.cli(['restore'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('veriloop abort') });
  await loop.cli(['abort']);
  expect((await loop.cli(['restore'])).exit).toBe(0);
  expect(loop.read('add.sh')).toBe(STUB['add.sh']);
});

test('restore spares a file that the restored rules ignore, though a worker had un-ignored it', async () => {
  const loop = await createLoop({
    files: { ...STUB, '.gitignore': 'local.db\n' },
    developer: { write: { ...RIGHT, '.gitignore': 'other\n' }, exit: 1 },
  });
  loop.write({ 'local.db': 'mine' });
  await loop.run();
  await loop.cli(['restore']);
  expect(['local.db', '.gitignore', 'add.sh'].map(loop.read)).toEqual(['mine', 'local.db\n', STUB['add.sh']]);
});
