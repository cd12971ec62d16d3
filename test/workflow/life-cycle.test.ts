import { expect, test } from 'vitest';
import {
  adds,
  createLoop,
  finding,
  finds,
  HARD_CODED,
  PROBES,
  probe,
  RIGHT,
  right,
  SILENT,
  STUB,
  spec,
} from '../fixtures/loop.ts';
import { createStage, lines } from '../fixtures/stage.ts';

const OVERFLOW = finding('Overflow', 'critical');
const MARKED = finding('It is not marked', 'major', { repro: 'grep -q marked add.sh' });
const statuses = (loop) => Object.fromEntries(loop.ledger().map(({ title, status }) => [title, status]));
const gateFails = (title, more = {}) => ({
  reply: {
    gate: 'fail',
    findings: [{ severity: 'failed', title, file: 'add.sh', line: 1, evidence: 'Seen.' }],
    ...more,
  },
});
const PROBING = {
  write: { '.probes/2/check.sh': adds(1, 1) },
  ...gateFails('The sum is always 5', {
    probes: [probe('boundary', adds(1, 4)), probe('state', 'sh .probes/2/check.sh')],
  }),
};

test('a fixer that edits nothing has fixed nothing, whatever the next reviewer leaves out', async () => {
  const loop = await createLoop({ reviewer: [finds(OVERFLOW), SILENT] });
  expect((await loop.run()).json).toMatchObject({
    exit_reason: 'no_progress',
    summary: expect.stringContaining('Overflow'),
  });
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'fixer', 'reviewer']);
  expect(statuses(loop)).toEqual({ Overflow: 'open' });
  expect(loop.read('REVIEW.md')).not.toContain('resolved');
});

test('a recheck beside the blind review closes a finding, and the report says so', async () => {
  const loop = await createLoop({ reviewer: [finds(OVERFLOW, finding('Vague', 'minor')), {}], fixer: right(1) });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.calls('recheck')).toMatchObject([
    { task: { purpose: 'recheck', assertions: [{ criterion: 'add-sh-overflow' }] } },
  ]);
  expect(JSON.stringify(loop.calls('reviewer')[1])).not.toMatch(/Overflow|recheck/i);
  expect(loop.record().iterations[1].closed).toMatchObject([{ rests_on: 'judged', closed_by: { by: 'recheck' } }]);
  expect(loop.read('REVIEW.md')).toMatch(
    /Overflow.*judged.*closed by a recheck.*It is gone[\s\S]*unchecked[\s\S]*Vague/,
  );
  expect(statuses(loop)).toEqual({ Overflow: 'pass', Vague: 'open' });
  expect((await loop.cli(['validate'])).exit).toBe(0);
});

test.each([
  ['leaves it unanswered', { recheck: SILENT }],
  [
    'finds it still there',
    { recheck: { reply: { assertions: [{ criterion: 'add-sh-overflow', result: 'fail', evidence: 'e' }] } } },
  ],
  [
    'finds it gone, while the review raises it as minor',
    { reviewer: [finds(OVERFLOW), finds(finding('Overflow', 'minor'))] },
  ],
  ['finds it gone, while the gate raises it', { gate: gateFails('Overflow') }],
])('a finding stays open when the recheck %s', async (_, plan) => {
  const loop = await createLoop({ reviewer: [finds(OVERFLOW), {}], fixer: right(1), ...plan });
  expect((await loop.run()).json.summary).toBe('The fix did not hold. Still open: Overflow.');
  expect(loop.ledger()).toMatchObject([{ status: 'open', severity: 'critical' }]);
});

test('a gate that reports one unfixed finding twice says that the fix did not hold', async () => {
  const loop = await createLoop({ gate: gateFails('Slow'), fixer: right(1) });
  expect((await loop.run()).json.summary).toBe('The fix did not hold. Still open: Slow.');
});

test('a red repro keeps its finding open over an unrelated edit, for review and for check, until it is green', async () => {
  const stage = await createStage({ ia: spec(), reviewer: [finds(MARKED), SILENT] });
  await stage.review();
  stage.write({ 'other.txt': 'x' });
  const open = { title: MARKED.summary, failed: true, rests_on: 'reproduced' };
  expect(await stage.review()).toMatchObject({ exit: 1, json: { reason: 'review_findings', findings: [open] } });
  expect(await stage.cli(['check', '--json'])).toMatchObject({ exit: 1, json: { findings: [open] } });
  expect(stage.verdict(2)).toMatchObject({ passed: false, findings: [open] });

  stage.write(right('marked').write);
  expect(await stage.review()).toMatchObject({ exit: 0, json: { closed: [{ closed_by: { by: 'command' } }] } });
  expect((await stage.cli(['report'])).stdout).toMatch(/closed by its command[\s\S]*grep -q marked/);
  expect(stage.calls('recheck')).toEqual([]);
});

test('a command that has become green on the old files too is flaky, and closes nothing', async () => {
  const stage = await createStage({
    files: { ...STUB, '.gitignore': 'node_modules\n' },
    reviewer: [finds(finding('Overflow', 'major', { repro: 'test -e node_modules/luck' })), SILENT],
  });
  await stage.review();
  stage.write({ 'node_modules/luck': '', 'other.txt': 'x' });
  expect(await stage.review()).toMatchObject({ exit: 1, json: { findings: [{ failed: true, rests_on: 'judged' }] } });
});

test('a finding stays open across commands and --again, on its branch alone, until a person accepts it', async () => {
  const stage = await createStage({ ia: spec(), reviewer: [finds(OVERFLOW), SILENT], recheck: SILENT });
  await stage.review();
  expect((await stage.review('--again')).exit).toBe(1);
  expect((await stage.run('--no-develop')).json.exit_reason).toBe('no_progress');
  stage.git('checkout', '-q', '-b', 'renamed');
  expect((await stage.cli(['check'])).exit).toBe(1);
  stage.write(right('other work').write);
  expect((await stage.cli(['check'])).exit).toBe(0);

  stage.git('checkout', '-q', 'topic');
  await stage.cli(['accept', 'Overflow', '--reason', 'Small numbers']);
  const closed_by = { by: 'person', evidence: 'Accepted: Small numbers' };
  expect(await stage.review()).toMatchObject({ exit: 0, json: { closed: [{ closed_by }] } });
});

test('a finding is open again when its fix is undone', async () => {
  const stage = await createStage({ reviewer: [finds(OVERFLOW), {}] });
  await stage.review();
  stage.write(right('fixed').write);
  expect((await stage.review()).exit).toBe(0);
  stage.write(RIGHT);
  expect((await stage.review()).exit).toBe(1);
  expect(statuses(stage)).toEqual({ Overflow: 'recurred' });
});

test("a later command replays a gate's probe from the files that its run kept", async () => {
  const loop = await createLoop({
    developer: { write: HARD_CODED },
    gate: [PROBING, { reply: { probes: PROBES } }],
    fixer: { exit: 1 },
  });
  await loop.run();
  loop.write({ 'add.sh': `${HARD_CODED['add.sh']}# later\n` });
  expect((await loop.cli(['review'])).exit).toBe(1);
  loop.write(RIGHT);
  expect((await loop.run('--no-develop', '--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.record('002').iterations[0].closed).toMatchObject([
    { repro: 'sh .probes/2/check.sh', closed_by: { by: 'command' } },
  ]);
});

test("a gate's finding that a fixer objects to can be closed by a person", async () => {
  const loop = await createLoop({
    gate: [gateFails('Slow'), {}],
    fixer: { reply: { status: 'blocked', blocker: { message: 'It is not slow.' } } },
  });
  expect((await loop.run()).json.exit_reason).toBe('worker_blocked');
  expect((await loop.run('--no-develop', '--no-prd')).json.paused).toBe('human');
  expect((await loop.cli(['approve', '--json'])).json.exit_reason).toBe('goal_met');
  expect(loop.record('002').iterations[0].closed).toMatchObject([{ title: 'Slow', closed_by: { by: 'person' } }]);
});

test.each([
  ['at a line that the file lacks', { line: 2489 }, { file: 'add.sh', line: null }],
  ["under a diff's prefix", { file: 'b/src/x.js' }, { file: 'src/x.js', line: 1 }],
  ['by its name alone', { file: 'x.js' }, { file: 'src/x.js', line: 1 }],
  ['with its line in its path', { file: 'src/x.js:1', line: null }, { file: 'src/x.js', line: 1 }],
  ['in a file that is not there', { file: 'lib/y.js' }, { file: 'lib/y.js', line: null }],
])('a finding that a second review cites %s blocks', async (_, cited, place) => {
  const stage = await createStage({
    change: { ...RIGHT, 'src/x.js': 'x\n' },
    reviewer: [{}, finds(finding('Overflow', 'major', cited))],
  });
  await stage.review();
  stage.write({ 'other.txt': 'x' });
  expect(await stage.review()).toMatchObject({ exit: 1, json: { findings: [{ ...place, failed: true }] } });
});

test('the same file and title block again, however far the line has moved', async () => {
  const at = (line) => finds(finding('Overflow', 'major', { file: 'old.txt', line }));
  const stage = await createStage({ files: { ...STUB, 'old.txt': lines(40) }, reviewer: [at(5), at(20)] });
  await stage.review();
  stage.write(right(1).write);
  expect(await stage.review()).toMatchObject({
    exit: 1,
    json: { review_pre_existing: 0, findings: [{ line: 20, failed: true }] },
  });
});

test('a void review leaves the ledger as it was, and what it found is looked for again', async () => {
  const stage = await createStage();
  const edits = { shell: `echo '# later' >> '${stage.path('add.sh')}'`, ...finds(finding('Underflow')) };
  stage.setPlan({ reviewer: [finds(OVERFLOW), edits, SILENT] });
  await stage.review();
  const ledger = stage.read('.agent-review/ledger.json');
  stage.write(right('v2').write);
  expect((await stage.review()).json.reason).toBe('void');
  expect(stage.read('.agent-review/ledger.json')).toBe(ledger);
  expect((await stage.review()).json.findings).toMatchObject([{ title: 'Overflow', failed: true }]);
  expect(stage.calls().at(-1).brief).toContain('+# v2');
});

test('a later review lists a warning that it did not raise again as unchecked', async () => {
  const stage = await createStage({ reviewer: [finds(finding('Vague', 'minor')), {}] });
  await stage.review();
  stage.write(right(1).write);
  expect((await stage.review()).json).toMatchObject({ passed: true, closed: [], unchecked: [{ title: 'Vague' }] });
});

test.each([
  ['lies away from its edits', { line: 1 }, 'goal_met'],
  ['has a command that was red before it', { line: 30, repro: 'grep -q second notes.txt' }, 'goal_met'],
  ['lies next to its edits', { line: 28 }, 'no_progress'],
  ['has a command that was green before it', { line: 1, repro: '! grep -q first notes.txt' }, 'no_progress'],
])('a fix that closes one finding, where the next review finds another that %s', async (_, more, exit_reason) => {
  const loop = await createLoop({
    developer: { write: { ...RIGHT, 'notes.txt': lines(30) } },
    reviewer: [finds(OVERFLOW), finds(finding('Another', 'major', { file: 'notes.txt', ...more })), {}],
    fixer: [
      { write: { 'notes.txt': lines(30, { 30: 'first' }) } },
      { write: { 'notes.txt': lines(30, { 30: 'second' }) } },
    ],
  });
  const { json } = await loop.run('--no-prd');
  expect([json.exit_reason, loop.record().iterations.length]).toEqual([
    exit_reason,
    exit_reason === 'goal_met' ? 3 : 2,
  ]);
});

test('a failed review whose findings stayed with another branch spares no part of the next', async () => {
  const stage = await createStage({ ia: spec(), reviewer: [finds(OVERFLOW), {}] });
  await stage.review();
  stage.git('branch', '-m', 'renamed');
  stage.write({ 'NOTES.md': 'Hello.\n' });
  await stage.review();
  expect(stage.calls('reviewer')[1].brief).toContain(`+${RIGHT['add.sh']}`);
});

test('a review that left a file unread keeps its findings, though the next is silent', async () => {
  const stage = await createStage({ reviewer: [{ reply: { findings: [OVERFLOW], unreviewed: ['big.txt'] } }, {}] });
  expect(await stage.review()).toMatchObject({ exit: 1, json: { findings: [{ title: 'Overflow', failed: true }] } });
});

const wrongFor = (cases) => ({ write: { 'add.sh': `case $1 in ${cases}) echo 0;; *) echo $(($1 + $2));; esac\n` } });
const wrongSum = (a) => finding('Wrong sum', 'major', { repro: adds(a, 1) });

test.each([
  ['two repros under one title', { reviewer: [finds(wrongSum(10), wrongSum(-10)), {}] }],
  [
    'two probes that differ in a sign',
    { gate: [{ reply: { probes: [10, -10].map((a) => probe('boundary', adds(a, 1))) } }, {}] },
  ],
  [
    "a gate's probe under a reviewer's title",
    {
      config: { gate: 'beside' },
      reviewer: [finds(finding('Wrong sum')), {}],
      gate: [gateFails('Wrong sum', { probes: [probe('boundary', adds(-10, 1), 'fail')] }), {}],
    },
  ],
])('no red command is lost to a shared slug: %s', async (_, judges) => {
  const loop = await createLoop({ developer: wrongFor('10|-10'), fixer: wrongFor('-10'), ...judges });
  const { json } = await loop.run('--no-prd');
  expect(json.exit_reason).not.toBe('goal_met');
  expect(JSON.stringify(json)).toMatch(/Wrong sum|add\.sh -10/);
});

test('a second red command that a later review gives for an open finding has to turn green too', async () => {
  const stage = await createStage({
    change: wrongFor('10|20').write,
    reviewer: [finds(wrongSum(10)), finds(wrongSum(20)), {}],
  });
  await stage.review();
  stage.write({ 'NOTES.md': 'Hello.\n' });
  await stage.review();
  stage.write(wrongFor('20').write);
  const { exit, json } = await stage.review();
  expect([exit, json.findings.map(({ repro }) => repro)]).toEqual([1, [adds(20, 1)]]);
  await stage.cli(['accept', json.findings[0].slug]);
  expect((await stage.review()).exit).toBe(0);
});

const CONFIG = '.agent-review/config.json';
const TAMPERS = { write: right(1).write, shell: `cp ${CONFIG} "$OUT/config"; echo >> ${CONFIG}` };

test.each([['fix'], ['review', '--fix']])(
  "a fixer's edit to the config outlives `%s`, until it is undone",
  async (...command) => {
    const stage = await createStage({
      reviewer: [finds(OVERFLOW), {}],
      fixer: [TAMPERS, { shell: `cp "$OUT/config" ${CONFIG}` }],
    });
    await stage.review();
    expect((await stage.cli(command)).exit).toBe(1);
    expect((await stage.review()).json).toMatchObject({ paused: 'human', message: expect.stringContaining(CONFIG) });
    expect((await stage.cli(['approve', '--reject', 'Not mine.'])).exit).toBe(1);
    expect([(await stage.fix()).exit, (await stage.review()).exit]).toEqual([0, 0]);
  },
);

test("a person may adopt a worker's edit to the config, and is asked once", async () => {
  const loop = await createLoop({ developer: { ...TAMPERS, exit: 1 } });
  await loop.run();
  expect((await loop.run('--no-develop', '--no-prd')).json.paused).toBe('human');
  expect((await loop.cli(['approve', '--json'])).json).toMatchObject({ exit_reason: 'goal_met', decision: null });
  expect([(await loop.cli(['check', 'IA.md'])).exit, (await loop.cli(['validate'])).exit]).toEqual([0, 0]);
});
