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
  SIDE_BY_SIDE,
  spec,
  WRONG,
} from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';

/** Succeeds only if the others are at work at the same time. */
const meets = (mine, ...others) => ({
  shell: `touch "$OUT/${mine}"; for o in ${others.join(' ')}; do for i in $(seq 900); do test -e "$OUT/$o" && break; sleep 0.1; done; test -e "$OUT/$o"; done`,
});
const gateFails = (title) => ({
  reply: { gate: 'fail', findings: [{ severity: 'failed', title, file: 'add.sh', line: 1, evidence: 'Seen.' }] },
});
const TWO = {
  reviewers: { one: { model: 'one' }, two: { model: 'two' } },
  profiles: { default: { reviewer: ['one', 'two'] } },
};

test('the gate works beside the review, the writer beside the gate, and none sees anything of another', async () => {
  const seen = 'find . "$VERILOOP_STAGING" -type f -not -path "./.git/*" -exec cat {} + >> "$OUT/seen-$VERILOOP_ROLE"';
  const loop = await createLoop({
    config: SIDE_BY_SIDE,
    reviewer: {
      write: { 'r.txt': 'MARKER-reviewer' },
      shell: `${meets('review', 'gate').shell}; ${seen}`,
      reply: { summary: 'MARKER-reviewer' },
    },
    gate: { write: { '.probes/1/g.txt': 'MARKER-gate' }, shell: `${meets('gate', 'review', 'writer').shell}; ${seen}` },
    writer: { shell: `${meets('writer', 'gate').shell}; ${seen}` },
  });
  expect((await loop.run()).json).toMatchObject({ exit_reason: 'goal_met', prd: 'PRD.md' });
  const markers = (role) => [
    ...new Set((JSON.stringify(loop.calls(role)) + loop.noted(`seen-${role}`)).match(/MARKER-\w{4}/g)),
  ];
  expect(['reviewer', 'gate', 'writer'].map(markers)).toEqual([['MARKER-revi'], ['MARKER-gate'], []]);
});

test("the starting tree's checks run beside the developer", async () => {
  const loop = await createLoop({
    ia: spec(`- AC-1: It adds.\n  Check: \`${meets('check', 'developer').shell}; ${adds(2, 3)}\``),
    developer: { write: RIGHT, ...meets('developer', 'check') },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
});

test.each([
  [SIDE_BY_SIDE, [['Overflow', 'Slow']]],
  [{ gate: 'after' }, [['Overflow'], ['Slow']]],
])('with %o, one fault of the review and one of the gate go to fixers as %j', async (config, given) => {
  const mended = 'grep -o \'"title":"[A-Za-z]*\' "$VERILOOP_TASK" | cut -d\\" -f4 | sed "s/^/# no /" >> add.sh';
  const slow = gateFails('Slow');
  slow.reply.findings[0].line = 0;
  const loop = await createLoop({
    config,
    reviewer: [finds(finding('Overflow')), {}],
    gate: [slow, { when: 'no Slow' }],
    fixer: { shell: mended },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.calls('fixer').map(({ task }) => task.findings.map(({ title }) => title))).toEqual(given);
  expect(loop.record().iterations).toHaveLength(given.length + 1);
});

test('a kill with the gate and the writer in flight repeats those two, and keeps the finished review', async () => {
  const stalls = [{ shell: 'sleep 300' }, {}];
  const loop = await createLoop({ config: SIDE_BY_SIDE, gate: stalls, writer: stalls });
  const counts = () => ['developer', 'reviewer', 'gate', 'writer'].map((role) => loop.calls(role).length);
  const first = loop.spawn(['run', '--json']);
  await expect.poll(counts, { timeout: 120_000 }).toEqual([1, 1, 1, 1]);
  first.kill('SIGKILL');
  await first;
  expect((await loop.run()).json).toMatchObject({ exit_reason: 'goal_met', prd: 'PRD.md' });
  expect(counts()).toEqual([1, 1, 2, 2]);
});

test('no gate starts on red checks', async () => {
  const loop = await createLoop({ config: SIDE_BY_SIDE, developer: { write: WRONG }, fixer: { exit: 1 } });
  await loop.run();
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'fixer']);
});

test('a writer is stopped when the gate fails, and only the draft of the last snapshot is used', async () => {
  const loop = await createLoop({
    config: SIDE_BY_SIDE,
    gate: [{ ...gateFails('Slow'), ...meets('gate', 'writer') }, {}],
    writer: [{ shell: `${meets('writer').shell}; sleep 600`, chapter: 'STALE' }, { chapter: 'FRESH' }],
    fixer: right(1),
  });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.read('PRD.md').match(/STALE|FRESH/)[0]).toBe('FRESH');
});

test.each([
  ['reviewer', 'gate'],
  ['gate', 'reviewer'],
])("an outage of the %s does not throw away the %s's work", async (down, other) => {
  const loop = await createLoop({ config: SIDE_BY_SIDE, [down]: [{ exit: 75 }, {}] });
  expect((await loop.run('--no-prd')).json.paused).toBe('review_unavailable');
  expect(loop.calls(other)).toHaveLength(1);
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect([loop.calls(down).length, loop.calls(other).length]).toEqual([2, 1]);
});

test("a profile's reviewers work at once, and their findings are united, with those at one line together", async () => {
  const stage = await createStage({
    config: TWO,
    change: right('two lines').write,
    reviewer: [
      { ifModel: 'one', ...meets('one', 'two'), ...finds(finding('Overflow'), finding('Stale', 'major', { line: 2 })) },
      { ifModel: 'two', ...meets('two', 'one'), ...finds(finding('It wraps'), finding('Overflow')) },
    ],
  });
  const { json } = await stage.review();
  expect(json.findings.map(({ title }) => title)).toEqual(['Overflow', 'It wraps', 'Stale']);
  expect(new Set(stage.calls().map(({ cwd }) => cwd)).size).toBe(2);
  expect((await stage.cli(['validate'])).exit).toBe(0);
});

test('review --deep adds a second reviewer and the gate, whose probe a plain review later runs again', async () => {
  const stage = await createStage({
    config: SIDE_BY_SIDE,
    change: HARD_CODED,
    gate: {
      write: { '.probes/2/one.sh': adds(1, 1) },
      reply: { probes: [probe('boundary', adds(1, 4)), probe('state', 'sh .probes/2/one.sh')] },
    },
  });
  expect((await stage.review()).exit).toBe(0);
  expect(await stage.review('--deep')).toMatchObject({
    exit: 1,
    json: { reason: 'review_findings', gate: { gate: 'fail' } },
  });
  expect(stage.roles().sort()).toEqual(['gate', 'reviewer', 'reviewer', 'reviewer']);
  expect(stage.calls('reviewer').filter(({ brief }) => brief.includes('You are the second reviewer'))).toHaveLength(1);
  expect((await stage.cli(['report'])).stdout).toContain('Gate probes');
  expect((await stage.review()).exit).toBe(1);
  stage.write(RIGHT);
  expect(await stage.review()).toMatchObject({ exit: 0, json: { closed: [{ closed_by: { by: 'command' } }] } });
  expect((await stage.cli(['validate'])).exit).toBe(0);
});

test('a host that passes --parallel gets the judges together, and submits them in any order', async () => {
  const loop = await createLoop({ config: { ...SIDE_BY_SIDE, ...TWO }, probes: PROBES });
  const { json } = await loop.follow(
    loop.start('--fresh-agents', '--model-overrides', '--parallel'),
    (step) => step.do === 'delegate_all',
  );
  expect(json.steps.map(({ role, model }) => `${role} ${model}`)).toEqual([
    'reviewer one',
    'reviewer two',
    'gate null',
  ]);
  expect((await loop.follow({ json })).json).toMatchObject({ exit_reason: 'goal_met', prd: 'PRD.md' });
  expect(loop.calls().map(({ role }) => role)).toEqual(['developer', 'gate', 'reviewer', 'reviewer', 'writer']);
});

test('any other host gets one call at a time, and the gate only after a passing review', async () => {
  const loop = await createLoop({ config: SIDE_BY_SIDE, reviewer: [finds(finding('Overflow')), {}], fixer: right(1) });
  await loop.host();
  expect(loop.calls().map(({ role }) => role)).toEqual([
    'developer',
    'reviewer',
    'fixer',
    'reviewer',
    'recheck',
    'gate',
    'writer',
  ]);
});

test('a host may still submit a call whose round has moved on', async () => {
  const loop = await createLoop({ config: SIDE_BY_SIDE, gate: [gateFails('Slow'), {}], fixer: right(1) });
  const { json: first } = await loop.follow(
    loop.start('--fresh-agents', '--parallel'),
    (step) => step.do === 'delegate_all',
  );
  const [review, gate] = first.steps;
  let { json } = await loop.submit(review, await loop.play(review));
  while (json.do !== 'delegate_all') ({ json } = await loop.cli(['next']));
  const writer = json.steps.find(({ role }) => role === 'writer');
  await loop.submit(gate, await loop.play(gate));
  await expect.poll(async () => (await loop.cli(['next'])).json.role, { timeout: 60_000 }).toBe('fixer');
  expect((await loop.follow(loop.submit(writer))).json.exit_reason).toBe('goal_met');
});
