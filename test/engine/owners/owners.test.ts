import { chmodSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { finishedSpecDigest } from '../../../scripts/workspace/records.ts';
import { adds, createLoop, RIGHT, STUB, spec, WRONG } from '../../fixtures/loop.ts';
import { commandsIn, type } from '../../fixtures/printed-commands.ts';

const ONLY_ADD = spec(undefined, 'Allowed: `add.sh`');
const COMMIT = 'git -c user.name=W -c user.email=w@localhost commit -q';
const UNAVAILABLE = { exit: 75 };
const modeOf = (loop, path) => statSync(loop.path(path)).mode & 0o777;

describe("the user's edits", () => {
  test('made during a pause are reviewed, but neither held against scope nor restored away', async () => {
    const loop = await createLoop({
      ia: ONLY_ADD,
      developer: { write: WRONG },
      fixer: [UNAVAILABLE, { write: RIGHT }],
    });
    expect((await loop.run('--no-prd')).json.paused).toBe('worker_unavailable');
    loop.write({ 'notes.md': 'MY-NOTE\n' });
    expect((await loop.run()).json.exit_reason).toBe('goal_met');
    expect(loop.calls('reviewer').at(-1).brief).toContain('+MY-NOTE');
    expect(loop.calls('fixer').at(-1).brief).toMatch(/Do not undo[\s\S]*notes\.md/);

    loop.write({ 'later.md': 'after the run' });
    expect((await loop.cli(['restore'])).stdout).toContain('Your own edits stay, in notes.md, later.md.');
    expect(['add.sh', 'notes.md', 'later.md'].map(loop.read)).toEqual([STUB['add.sh'], 'MY-NOTE\n', 'after the run']);
  });

  test('made after a signal stopped a worker are theirs', async () => {
    const waits = { write: RIGHT, shell: 'echo here > "$OUT/worker"; sleep 300' };
    const loop = await createLoop({ ia: ONLY_ADD, developer: [waits, {}] });
    const first = loop.spawn(['run', '--no-prd']);
    await expect.poll(() => loop.noted('worker'), { timeout: 60_000 }).toBe('here\n');
    first.kill('SIGINT');
    await first;
    loop.write({ 'notes.md': 'mine' });
    expect((await loop.run()).json.exit_reason).toBe('goal_met');
    expect(loop.calls('fixer')).toEqual([]);
  });

  test("excuse none of a worker's, however many they are, and not by touching its file", async () => {
    const loop = await createLoop({
      ia: ONLY_ADD,
      developer: { write: { ...RIGHT, 'y.txt': 'y\n', 'z.txt': 'z\n' } },
      reviewer: [UNAVAILABLE, {}],
      fixer: { exit: 1 },
    });
    await loop.run();
    loop.write({
      ...Object.fromEntries([...Array(30).keys()].map((n) => [`notes/${n}.md`, 'mine'])),
      'y.txt': 'y\nmine\n',
    });
    await loop.run();
    expect(loop.calls('fixer')[0].task.findings).toMatchObject([
      { file: 'y.txt', trigger: expect.stringContaining('Keep their edit') },
      { file: 'z.txt' },
    ]);
  });

  test('to a generated document stay through the next run', async () => {
    const loop = await createLoop({ ia: ONLY_ADD });
    await loop.run();
    expect(finishedSpecDigest(loop.read('REVIEW.md'))).toBe(loop.record().spec_digest);
    const edited = `${loop.read('PRD.md')}\nMy own chapter.\n`;
    loop.write({ 'PRD.md': edited, 'REVIEW.md': loop.read('REVIEW.md').replaceAll('\n', '\r\n') });
    expect((await loop.run('--no-develop')).json).toMatchObject({
      exit_reason: 'goal_met',
      prd: 'PRD.veriloop.md',
      review: 'REVIEW.md',
    });
    expect(loop.read('PRD.md')).toBe(edited);
  });

  test.each(['> run.log 2>&1', '2> progress', ...(process.platform === 'linux' ? ['2>&1 | tee run.log'] : [])])(
    "do not include the run's own log: %s",
    async (redirection) => {
      const loop = await createLoop({ ia: ONLY_ADD });
      await type(loop, `veriloop run --no-prd ${redirection}`);
      expect(loop.record()).toMatchObject({ exit_reason: 'goal_met', changed_files: ['add.sh'] });
      expect(loop.calls('reviewer')).toHaveLength(1);
    },
  );
});

describe('a worker', () => {
  test.each([
    ['git reset -q --hard', 'discarded your uncommitted work in old.txt, wip.txt'],
    ['git clean -fq new.txt', 'discarded your uncommitted work in new.txt'],
    ['git checkout -q -b other', 'switched from main to other'],
    ['git checkout -q --detach && git branch -qD main', 'switched from main to a detached HEAD'],
    [`${COMMIT} --amend -m Other`, 'took commit'],
    [`git add .env.local && ${COMMIT} -m All`, 'added your untracked .env.local to git'],
  ])('that runs `%s` ends the run, and the printed command undoes it', async (shell, loss) => {
    const loop = await createLoop({
      files: { ...STUB, 'wip.txt': 'committed\n', 'old.txt': 'old' },
      developer: { shell },
    });
    loop.write({ 'wip.txt': 'mine\n', 'new.txt': 'new\n', '.env.local': 'A=b\n' });
    chmodSync(loop.path('new.txt'), 0o600);
    loop.remove('old.txt');
    const state = () => [
      loop.git('status', '-sb', '--', '*.txt', '.env.local'),
      loop.git('rev-parse', 'HEAD'),
      ...['wip.txt', 'new.txt', '.env.local'].map(loop.read),
      modeOf(loop, 'new.txt'),
    ];
    const before = state();
    const { json } = await loop.run('--develop');
    expect(json).toMatchObject({
      exit_reason: 'worker_failed',
      summary: expect.stringContaining(loss),
      archival_failures: [],
    });
    expect(loop.roles()).toEqual(['developer']);
    await type(loop, json.next);
    expect(state()).toEqual(before);
  });

  test('may commit, rename and build on uncommitted work, and is named where it replaces lines of it', async () => {
    const shell = `mv new.txt moved.txt; echo more >> wip.txt; git add '*.txt'; ${COMMIT} -m Work`;
    const loop = await createLoop({ developer: { write: RIGHT, shell } });
    loop.write({ 'wip.txt': 'mine\n', 'new.txt': 'new\n', 'add.sh': 'echo half done\n' });
    const { json } = await loop.run('--develop', '--no-prd');
    expect(json).toMatchObject({
      exit_reason: 'goal_met',
      summary: expect.stringContaining('had not committed, in add.sh.'),
    });
  });

  test('may undo a file that was handed in for review, where a finding names it', async () => {
    const loop = await createLoop({ ia: ONLY_ADD, fixer: { shell: 'rm stray.txt' } });
    loop.write({ ...RIGHT, 'stray.txt': 'x' });
    expect((await loop.run('--no-develop', '--no-prd')).json.exit_reason).toBe('goal_met');
  });

  test("may delete an earlier run's worker's file", async () => {
    const loop = await createLoop({
      developer: [
        { write: { 'try.txt': 'x' }, exit: 1 },
        { write: RIGHT, shell: 'rm try.txt' },
      ],
    });
    await loop.run();
    expect((await loop.run('--continue', '--no-prd')).json.exit_reason).toBe('goal_met');
  });

  test('that discards work which the user had restored is stopped again', async () => {
    const loop = await createLoop({ developer: { shell: 'rm new.txt' } });
    loop.write({ 'new.txt': 'mine' });
    await type(loop, (await loop.run('--develop')).json.next);
    expect((await loop.run('--develop')).json.summary).toContain('discarded your uncommitted work in new.txt');
  });

  test('that is aborted still has its harm named', async () => {
    const loop = await createLoop({ developer: { shell: 'rm new.txt' } });
    loop.write({ 'new.txt': 'mine' });
    await loop.play((await loop.start('--fresh-agents', '--develop')).json);
    const { json } = await loop.cli(['abort']);
    await type(loop, commandsIn(json.summary).at(-1));
    expect(loop.read('new.txt')).toBe('mine');
  });
});

describe('ignored files', () => {
  const files = { ...STUB, '.gitignore': 'data/\nnode_modules/\n' };

  test('that a worker cleans away are named, and come back with their modes', async () => {
    const loop = await createLoop({ files, developer: { write: RIGHT, shell: 'git clean -fdXq' } });
    loop.write({ 'data/customers.db': 'rows\r\n', 'node_modules/x/index.js': '' });
    chmodSync(loop.path('data/customers.db'), 0o600);
    const { json } = await loop.run('--no-prd');
    expect(json.summary).toContain('changed or deleted data/customers.db, which');
    await type(loop, commandsIn(json.summary)[0]);
    expect([loop.read('data/customers.db'), modeOf(loop, 'data/customers.db'), loop.read('add.sh')]).toEqual([
      'rows\r\n',
      0o600,
      RIGHT['add.sh'],
    ]);
  });

  test('under Protected are Failed, and restore brings back only those that a worker changed', async () => {
    const loop = await createLoop({
      files,
      ia: spec(undefined, 'Protected: `data/**`, `.env`'),
      developer: { write: { ...RIGHT, 'data/customers.db': 'wiped', '.env': 'A=b' } },
    });
    loop.write({ 'data/customers.db': 'rows', 'data/daily.db': 'monday' });
    expect((await loop.run()).json.exit_reason).toBe('no_progress');
    expect(
      loop
        .ledger()
        .map(({ file }) => file)
        .sort(),
    ).toEqual(['.env', 'data/customers.db']);
    loop.write({ 'data/daily.db': 'tuesday' });
    const { json } = await loop.cli(['restore', '--json']);
    expect(['data/customers.db', 'data/daily.db', '.env'].map(loop.read)).toEqual(['rows', 'tuesday', 'A=b']);
    await type(loop, json.undo);
    expect(loop.read('data/customers.db')).toBe('wiped');
  });

  test('beyond the limit are named too, and restore does not claim them', async () => {
    const loop = await createLoop({ files, developer: { shell: 'rm data/huge.db', exit: 1 } });
    loop.write({ 'data/huge.db': '' });
    truncateSync(loop.path('data/huge.db'), 101 * 2 ** 20);
    expect((await loop.run()).json.summary).toMatch(/data\/huge\.db.*No copy was kept/);
    expect(await loop.cli(['restore'])).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('not restored: data/huge.db'),
    });
  });
});

test('restore gives a committed file the mode that it had', async () => {
  const loop = await createLoop({ developer: { write: RIGHT, exit: 1 } });
  chmodSync(loop.path('add.sh'), 0o600);
  await loop.run();
  await loop.cli(['restore']);
  expect([loop.read('add.sh'), modeOf(loop, 'add.sh')]).toEqual([STUB['add.sh'], 0o600]);
});

describe('an untracked file for secrets', () => {
  test('is named, and reaches no judge and no record', async () => {
    const look = { shell: 'ls -A >> "$OUT/seen"' };
    const loop = await createLoop({ reviewer: look, gate: look });
    loop.write({ '.env.local': 'DB_PASS=plain-words\n' });
    expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
    expect(loop.read('REVIEW.md')).toMatch(/for secrets.*\.env\.local/);
    expect(loop.noted('seen').split('\n').sort()).toEqual(['', '.git', '.git', 'IA.md', 'IA.md', 'add.sh', 'add.sh']);
    const { stdout } = await execa('grep', ['-rl', 'plain-words', loop.root, loop.out]);
    expect(stdout).toBe(loop.path('.env.local'));
  });

  test('that a check needs is carried as the pause says', async () => {
    const loop = await createLoop({ ia: spec(`- AC-1: It adds.\n  Check: \`test -f .env && ${adds(2, 3)}\``) });
    loop.write({ '.env': 'A=b\n' });
    const { json } = await loop.run('--no-prd');
    loop.configure({ carry: JSON.parse(json.message.match(/"carry": (\[.*?\])/)[1]) });
    expect((await loop.run()).json.exit_reason).toBe('goal_met');
  });
});

test('an ignored link and an ignored clone are watched like other ignored files', async () => {
  const loop = await createLoop({
    files: { ...STUB, '.gitignore': '.env\nnotes/\n' },
    ia: spec(undefined, 'Protected: `.env`, `notes/**`'),
    developer: { write: RIGHT, shell: 'echo X=1 > .env; rm -rf notes' },
    fixer: { reply: { status: 'blocked', blocker: { message: 'No.' } } },
  });
  writeFileSync(`${loop.out}/shared`, 'KEY=mine\n');
  symlinkSync(`${loop.out}/shared`, loop.path('.env'));
  loop.write({ 'notes/a.md': 'mine\n' });
  loop.git('init', '-q', 'notes');
  expect((await loop.run('--no-prd')).exit).toBe(1);
  expect(
    loop
      .calls('fixer')[0]
      .task.findings.map(({ file }) => file)
      .sort(),
  ).toEqual(['.env', 'notes/a.md']);
  expect((await loop.cli(['restore', '--json'])).json.unrestored).toEqual(['.env']);
  expect(loop.read('notes/a.md')).toBe('mine\n');
});
