import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adds, createLoop, RIGHT, STUB, spec, WRONG } from '../fixtures/loop.ts';

const withCheck = (command, more = '') => spec(`- AC-1: It adds.\n  Check: \`${command}\`${more}`);
const awaits = (name) =>
  `for i in $(seq 600); do test -e "$OUT/${name}" && break; sleep 0.1; done; test -e "$OUT/${name}"`;

test.each(['run', 'host'])('the checks and the review run at the same time (%s)', async (way) => {
  const loop = await createLoop({
    ia: withCheck(`${adds(2, 3)}; touch "$OUT/checking"; ${awaits('reviewing')}`),
    reviewer: { shell: `${awaits('checking')} && touch "$OUT/reviewing"` },
  });
  expect((await loop[way]('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.record().iterations).toHaveLength(1);
});

test('a command runs once per tree and never in the worktree, however many criteria name it, and its result is kept', async () => {
  const command = `echo "$PWD" >> "$OUT/ran"; sh add.sh 2 3 | grep 5; exit 2`;
  const ia = spec(
    [1, 2]
      .map((n) => `- AC-${n}: It adds.\n  Check: \`${command}\`\n  Expect: exit 2, output contains \`5\``)
      .join('\n'),
  );
  const loop = await createLoop({ ia });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  const places = loop.noted('ran').trim().split('\n');
  expect([places.length, places.includes(loop.root)]).toEqual([2, false]);
  expect(loop.record().criteria).toMatchObject([1, 2].map(() => ({ result: 'pass', exit_code: 2, evidence: '5' })));
});

test.each([
  ['cannot start', withCheck('no-such-program'), 'Exit 127'],
  ['fails early in a pipe', withCheck('false | true'), 'Exit 1'],
  ['lacks the expected output', withCheck('echo 4', '\n  Expect: output contains `5`'), 'does not contain'],
  ['outlasts check_timeout_secs', withCheck('sleep 300'), 'Timed out'],
])('a check that %s is red', async (name, ia, evidence) => {
  const loop = await createLoop({ ia, config: name.includes('timeout') ? { check_timeout_secs: 0.3 } : {} });
  expect((await loop.run()).json.exit_reason).toBe('no_progress');
  expect(loop.record().criteria).toMatchObject([{ result: 'fail', evidence: expect.stringContaining(evidence) }]);
});

test('a red check is run again after a fix that changed only ignored files', async () => {
  const loop = await createLoop({
    files: { ...STUB, '.gitignore': 'node_modules\n' },
    ia: withCheck(`test -f node_modules/tool && ${adds(2, 3)}`),
    fixer: { write: { 'node_modules/tool': '' } },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
});

test('an assertion is judged by the reviewer and fails unanswered, while a manual criterion never loops', async () => {
  const ia = spec(
    `- AC-1: It adds.\n  Check: \`${adds(2, 3)}\`\n- AC-2: It is plain.\n  Assert: it has one line.\n- AC-3: It is nice.\n  Manual: read it aloud.`,
  );
  const loop = await createLoop({
    ia,
    reviewer: [{}, { reply: { assertions: [{ criterion: 'AC-2', result: 'pass', evidence: 'add.sh:1' }] } }],
  });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.calls('developer')[0].task.checks).toEqual([
    { criterion: 'AC-1', check: adds(2, 3) },
    { criterion: 'AC-2', check: null },
  ]);
  expect(loop.record().iterations[0].findings).toMatchObject([{ title: 'AC-2', failed: true }]);
  expect(loop.record().criteria.map(({ result }) => result)).toEqual(['pass', 'pass', 'deferred']);
  expect(loop.read('PRD.md')).toMatch(/What remains[\s\S]*AC-3/);
});

test.each([
  ['green', RIGHT, 0],
  ['red', WRONG, 1],
])('a check that is %s leaves no file in the worktree', async (_, change, exit) => {
  const loop = await createLoop({ ia: withCheck(`echo $$ > report.txt; ${adds(2, 3)}; echo $$ > coverage.txt`) });
  loop.write(change);
  const before = loop.git('status', '--porcelain');
  expect((await loop.cli(['check'])).exit).toBe(exit);
  expect(loop.git('status', '--porcelain')).toBe(before);
});

test.each([
  ['green', RIGHT, 'goal_met'],
  ['red', WRONG, 'worker_failed'],
])('a formatter in a check that is %s is a warning, and its edits are not adopted', async (_, code, exit_reason) => {
  const untidy = `${code['add.sh']}# untidy\n`;
  const loop = await createLoop({
    ia: withCheck(`grep -v untidy add.sh > t; mv t add.sh; ${adds(2, 3)}`),
    developer: { write: { 'add.sh': untidy } },
    fixer: { exit: 1 },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe(exit_reason);
  expect([loop.read('add.sh'), loop.calls('reviewer').length]).toEqual([untidy, 1]);
  expect(loop.record().iterations[0].findings).toContainEqual(
    expect.objectContaining({ guard: 'rewrites', file: 'add.sh', failed: false }),
  );
});

test('a check may use what the one before it built', async () => {
  const loop = await createLoop({
    ia: spec(
      '- AC-1: It builds.\n  Check: `cp add.sh built.sh`\n- AC-2: It adds.\n  Check: `test "$(sh built.sh 2 3)" = 5`',
    ),
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.exists('built.sh')).toBe(false);
});

test('a check that is green only in the worktree pauses as setup, and the resume reads that key again', async () => {
  const loop = await createLoop({
    files: { ...STUB, '.gitignore': 'built\n' },
    ia: withCheck(`test -f built && ${adds(2, 3)}`),
  });
  loop.write({ built: '' });
  expect(await loop.run('--no-prd')).toMatchObject({ exit: 3, json: { paused: 'setup' } });
  loop.configure({ setup: 'touch built' });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'gate']);
});

const outOfScope = (loop) =>
  loop
    .record()
    .iterations[0].findings.filter(({ guard }) => guard === 'scope')
    .map(({ file }) => file);
const bounded = (command) => spec(`- AC-1: It adds.\n  Check: \`${command}\``, 'One file.\n- Allowed: `add.sh`');

test('a file that is added while a run is interrupted is not taken for a leftover of its checks', async () => {
  const loop = await createLoop({
    ia: bounded(`${adds(2, 3)}; echo x > "$OUT/checking"; ${awaits('go')}`),
    fixer: { exit: 1 },
  });
  const first = loop.spawn(['run']);
  await expect.poll(() => loop.noted('checking'), { timeout: 60_000 }).toBe('x\n');
  first.kill('SIGINT');
  await first;
  loop.write({ 'unseen.sql': 'x' });
  writeFileSync(join(loop.out, 'go'), '');
  await loop.run();
  expect([loop.record().changed_files, outOfScope(loop)]).toEqual([expect.arrayContaining(['unseen.sql']), []]);
});

test("a second check does not blame the change for the first one's output, and .probes/ is no hiding place", async () => {
  const loop = await createLoop({ ia: bounded(`date +%N > out.log; ${adds(2, 3)}`) });
  loop.write(RIGHT);
  expect([(await loop.cli(['check'])).exit, (await loop.cli(['check'])).exit]).toEqual([0, 0]);
  loop.write({ '.probes/x.sh': '' });
  expect((await loop.cli(['check'])).exit).toBe(1);
});

test('a setup pause that the user answers by mending the code verifies the new code, in the same iteration', async () => {
  const loop = await createLoop({
    files: { ...STUB, '.gitignore': 'local.sh\n' },
    developer: { write: { 'local.sh': RIGHT['add.sh'], 'add.sh': 'sh local.sh "$@"' } },
  });
  expect((await loop.run('--no-prd')).json.paused).toBe('setup');
  loop.write(RIGHT);
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.record().iterations).toHaveLength(1);
});

test("a package's own build is not carried in place of building it", async () => {
  const files = { ...STUB, '.gitignore': 'dist\n', 'package.json': '{"main": "./dist/index.js"}' };
  const loop = await createLoop({ files, config: { carry: ['dist'] } });
  loop.write({ ...RIGHT, 'dist/index.js': '' });
  expect((await loop.cli(['check', '--json'])).json).toMatchObject({
    paused: 'setup',
    message: expect.stringContaining('build output'),
  });
});
