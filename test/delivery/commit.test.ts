import { expect, test } from 'vitest';
import { RIGHT, STUB, spec } from '../fixtures/loop.ts';
import { createDelivery } from './remote.ts';

const RUN = ['run', 'IA.md', '--no-prd'];

test("--commit takes the verified tree and its documents through the user's filters, and none of their later edits", async () => {
  const loop = await createDelivery({
    files: { ...STUB, 'old.txt': 'old\n', 'notes.txt': 'one\n', '.gitattributes': '*.sealed filter=seal\n' },
    developer: { write: { ...RIGHT, 'a b/[x].sealed': 'plain\n' }, shell: 'rm old.txt; chmod +x add.sh' },
  });
  loop.git('config', 'filter.seal.clean', 'tr a-z A-Z');
  const untouched = loop.gitDigest();
  expect((await loop.type(['run', 'IA.md'])).exit).toBe(0);
  expect(loop.gitDigest()).toBe(untouched);

  loop.write({ 'notes.txt': 'staged\n', 'later.txt': 'mine\n', 'add.sh': 'unverified\n' });
  loop.git('add', 'notes.txt');
  const calls = loop.calls().length;
  const { exit, json } = await loop.type([...RUN, '--commit']);
  expect([exit, json.commit, loop.calls().length]).toEqual([0, loop.git('rev-parse', 'HEAD'), calls]);
  expect(loop.filesOf('HEAD')).toEqual(['IA.md', 'PRD.md', 'REVIEW.md', 'a b/[x].sealed', 'add.sh', 'old.txt']);
  expect([loop.git('show', 'HEAD:add.sh'), loop.git('show', 'HEAD:a b/[x].sealed')]).toEqual([
    RIGHT['add.sh'].trim(),
    'PLAIN',
  ]);
  expect(loop.git('ls-tree', 'HEAD', 'add.sh')).toMatch(/^100755/);
  expect(loop.git('log', '-1', '--format=%B')).toBe(
    `Adding\n\nadd.sh prints a sum.\n\nVerified-run: ${loop.record().started_at}\nVerified-tree: ${loop.git('rev-parse', 'HEAD^{tree}')}`,
  );
  expect(loop.git('status', '--porcelain', '--branch').split('\n').slice(1)).toEqual([
    ' M add.sh',
    'M  notes.txt',
    '?? later.txt',
  ]);
  expect((await loop.type([...RUN, '--commit'])).json.commit).toBe(json.commit);
});

test('a failing hook keeps the work, a later commit is never undone, and what a hook alters is verified once more', async () => {
  const loop = await createDelivery();
  loop.hook('pre-commit', 'echo Lint says no; exit 1');
  const refused = await loop.type([...RUN, '--commit']);
  expect([refused.exit, loop.read('add.sh')]).toEqual([3, RIGHT['add.sh']]);
  expect(refused.json).toMatchObject({
    paused: 'delivery',
    message: expect.stringContaining('Lint says no'),
    next: 'veriloop run IA.md --no-prd --commit',
  });

  loop.write({ 'add.sh': 'echo mine\n' });
  loop.git(
    'commit',
    '-q',
    '--no-verify',
    '-m',
    `Another task\n\nVerified-tree: ${loop.git('rev-parse', 'HEAD^{tree}')}`,
    'add.sh',
  );
  expect((await loop.type([...RUN, '--commit'])).json.message).toContain('would undo later commits to add.sh');
  loop.git('reset', '-q', 'HEAD~');
  loop.write(RIGHT);

  loop.hook('pre-commit', 'grep -q tidy add.sh || { echo "# tidy" >> add.sh; git add add.sh; }');
  expect((await loop.type([...RUN, '--commit'])).exit).toBe(0);
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'gate', 'reviewer', 'gate']);
  expect(loop.read('.agent-review/runs/002/change.diff')).toContain('+# tidy');
  expect(loop.git('status', '--porcelain')).toBe('');
});

test('a commit that a hook broke is not pushed, however often one asks', async () => {
  const loop = await createDelivery({ fixer: { reply: { status: 'blocked', blocker: { message: 'No.' } } } });
  loop.git('switch', '-q', '-c', 'work');
  loop.hook('pre-commit', 'echo "echo 0" > add.sh; git add add.sh');
  expect((await loop.type([...RUN, '--pr'])).exit).toBe(1);
  expect((await loop.type([...RUN, '--pr'])).exit).toBe(2);
  expect([loop.count('pushes'), loop.count('created')]).toEqual([0, 0]);
});

test('a program is committed only with every piece that is confirmed by now, and also after a review', async () => {
  const loop = await createDelivery({ ia: null, developer: [{ write: RIGHT }, { exit: 1 }] });
  const SHOP = ['run', 'shop', '--no-prd'];
  loop.write({ 'shop/IA.md': spec(), 'shop/a/IA.md': spec() });
  await loop.type(['confirm', 'shop']);
  await loop.type(SHOP);
  await loop.type(['review', '--no-spec']);
  expect((await loop.type([...SHOP, '--commit'])).json.commit).toBe(loop.git('rev-parse', 'HEAD'));
  const calls = loop.calls().length;
  expect([(await loop.type([...SHOP, '--commit'])).exit, loop.calls().length]).toEqual([0, calls]);

  loop.write({ 'shop/b/IA.md': spec('- AC-1: Subtracts.\n  Check: `sh sub.sh`') });
  await loop.type(['confirm', 'shop']);
  for (const name of ['shop/IA.md', 'shop']) {
    const { exit, json } = await loop.type(['run', name, '--no-prd', '--commit']);
    expect([exit === 0, json?.commit]).toEqual([false, undefined]);
  }
});

test('a stopped merge is not concluded, a hidden edit is not committed, and a replaced message hides nothing', async () => {
  const loop = await createDelivery({ files: { ...STUB, 'db.conf': 'sample\n' } });
  loop.git('update-index', '--skip-worktree', 'db.conf');
  loop.write({ 'db.conf': 'mine\n' });
  expect((await loop.type([...RUN, '--develop', '--commit'])).json.message).toContain('db.conf, which you have told');
  loop.git('update-index', '--no-skip-worktree', 'db.conf');

  const mate = loop.git('commit-tree', '-p', 'HEAD', '-m', 'Theirs', 'HEAD^{tree}');
  loop.git('merge', '--no-ff', '--no-commit', mate);
  expect((await loop.type([...RUN, '--commit'])).json.message).toContain('A merge is unfinished');
  loop.git('merge', '--abort');

  loop.hook('prepare-commit-msg', 'echo "feat: add" > "$1"');
  loop.hook('pre-commit', 'grep -q tidy add.sh || { echo "# tidy" >> add.sh; git add add.sh; }');
  const { exit, json } = await loop.type([...RUN, '--commit']);
  expect([exit, loop.git('status', '--porcelain')]).toEqual([0, '']);
  expect(loop.read('.agent-review/runs/002/change.diff')).toContain('+# tidy');
  expect((await loop.type([...RUN, '--commit'])).json.commit).toBe(json.commit);
});
