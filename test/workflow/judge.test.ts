import { expect, test } from 'vitest';
import { adds, createLoop, finding, finds, HARD_CODED, PROBES, probe, RIGHT, spec } from '../fixtures/loop.ts';

test.each([
  ['empty', { text: '' }],
  ['prose alone', { text: 'No findings. LGTM.' }],
  ['off its schema', { reply: { findings: [{ severity: 'huge', summary: 'x' }] } }],
  ['incomplete', { reply: { unreviewed: ['add.sh'] } }],
  ['from a call that crashed', { exit: 1 }],
])(
  'a review that is %s is never a pass: it gets one more try, then a pause that costs no iteration',
  async (_, turn) => {
    const loop = await createLoop({ reviewer: [turn, turn, {}], retry: turn });
    expect(await loop.run('--no-prd')).toMatchObject({
      exit: 3,
      json: { paused: 'review_output', next: 'veriloop run IA.md --no-prd' },
    });
    expect(loop.calls('reviewer')).toHaveLength(2);
    expect(loop.exists('.agent-review/runs')).toBe(false);
    expect((await loop.run()).json.exit_reason).toBe('goal_met');
    expect(loop.record().iterations).toHaveLength(1);
  },
);

test('a review that times out twice pauses as review_timeout, and a resume reads the new limit', async () => {
  const loop = await createLoop({
    reviewer: { shell: 'sleep 1' },
    config: { roles: { reviewer: { timeout_secs: 0.5 } } },
  });
  expect((await loop.run('--no-prd')).json.paused).toBe('review_timeout');
  loop.configure({ roles: { reviewer: { timeout_secs: 100, model: 'not-reread' } } });
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.calls('reviewer').at(-1).model).toBeUndefined();
});

test("a review's last fenced block is its object, and both it and the prose are archived", async () => {
  const loop = await createLoop({
    reviewer: { text: 'THE-PROSE\n```json\n{"draft": 1}\n```\nOn reflection:\n```json\n<reply>\n```\n' },
  });
  await loop.run('--no-prd');
  const { review } = loop.record().iterations[0];
  expect(loop.read(`.agent-review/runs/001/${review.prose_path}`)).toContain('THE-PROSE');
  expect(loop.json(`.agent-review/runs/001/${review.path}`).findings).toEqual([]);
});

test.each([
  ['is off its schema', { gate: 'pass' }],
  ['names another snapshot', { snapshot: 'another' }],
  ['has one probe', { probes: PROBES.slice(1) }],
  ['has probes of one category', { probes: [probe('boundary', adds(0, 0)), probe('boundary', adds(1, 0))] }],
  ['only repeats the acceptance check', { probes: [probe('boundary', adds(2, 3)), probe('state', adds(2, 3))] }],
  ['has a probe that cannot run', { probes: [...PROBES, probe('state', 'no-such-program')] }],
  ['says that it was blocked', { gate: 'blocked' }],
  [
    'names a file outside the repository',
    { gate: 'fail', findings: [{ severity: 'failed', title: 't', file: '/etc/x', line: 0, evidence: 'e' }] },
  ],
])('a gate that %s does not hold', async (_, reply) => {
  const loop = await createLoop({ gate: { reply }, retry: { reply } });
  expect(await loop.run()).toMatchObject({ exit: 3, json: { paused: 'gate_blocked' } });
  expect(loop.calls('gate')).toHaveLength(2);
});

test('a gate that claims to hold fails when the controller sees a probe red', async () => {
  const loop = await createLoop({ developer: { write: HARD_CODED }, fixer: { write: RIGHT } });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.record().iterations.map(({ gate }) => gate.gate)).toEqual(['fail', 'hold']);
  expect(loop.record().iterations[0].gate.probes[0]).toMatchObject({
    claimed: 'pass',
    result: 'fail',
    by: 'controller',
  });
});

test('documentation needs one assertion, which is reported as judged by a model', async () => {
  const loop = await createLoop({
    ia: `---\nkind: docs\n---\n${spec('- AC-1: It is explained.\n  Assert: the README names the script.')}`,
    developer: { write: { 'README.md': 'Run add.sh.\n' } },
    reviewer: { reply: { assertions: [{ criterion: 'AC-1', result: 'pass', evidence: 'README.md:1' }] } },
    probes: [probe('assertion', 'The script that the README names exists')],
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.record().iterations[0].gate.probes).toMatchObject([{ by: 'model', result: 'pass' }]);
});

test.each([
  ['developer', 'worker_unavailable'],
  ['reviewer', 'review_unavailable'],
])('an unavailable %s pauses with a time to retry, which doubles, and uses no try', async (role, paused) => {
  const loop = await createLoop({ [role]: [{ exit: 75 }, { exit: 75 }, role === 'developer' ? { write: RIGHT } : {}] });
  for (const minutes of [5, 10]) {
    const before = Date.now();
    const { exit, json } = await loop.run('--no-prd', '--no-wait');
    expect([exit, json.paused]).toEqual([3, paused]);
    expect(Date.parse(json.retry_at) - minutes * 60_000).toBeGreaterThanOrEqual(before);
    expect(Date.parse(json.retry_at) - minutes * 60_000).toBeLessThanOrEqual(Date.now());
  }
  expect((await loop.run()).json.exit_reason).toBe('goal_met');
  expect(loop.record()).toMatchObject({ iterations: [{}], workers: [{}] });
});

const OVERFLOW = finds(finding('Overflow'));

test.each([
  ['run', { text: 'There is a major fault: THE-SUM overflows.' }],
  ['host', { ...OVERFLOW, text: '<reply>\nTHE-SUM is all that I found.' }],
])(
  'a reviewer whose reply cannot be read reformats it, and its finding and its words are kept (%s)',
  async (way, reviewer) => {
    const loop = await createLoop({ reviewer, retry: OVERFLOW, fixer: { exit: 1 } });
    await loop[way]();
    expect(loop.roles()).toEqual(['developer', 'reviewer', 'retry', 'fixer']);
    expect(loop.calls('retry')[0].brief).toMatch(/ReviewResult[\s\S]*THE-SUM/);
    expect(loop.read('REVIEW.md')).toMatch(/Failed findings[\s\S]*Overflow[\s\S]*THE-SUM/);
  },
);

test('a host sends the retry to the same subagent, before any other judge gets its turn', async () => {
  const loop = await createLoop({ reviewer: [OVERFLOW, { text: 'Fine.' }], fixer: { write: { 'other.txt': '' } } });
  const isSecond = ({ role }) => role === 'reviewer' && loop.calls('fixer').length > 0;
  const { json: review } = await loop.follow(loop.start('--fresh-agents', '--no-prd'), isSecond);
  const { json: retry } = await loop.submit(review, await loop.play(review), 'same');
  expect(retry.do).toBe('reformat');
  expect((await loop.follow(loop.submit(retry, await loop.play(retry), 'same'))).json.exit_reason).toBe('goal_met');
  expect(
    loop
      .calls()
      .map(({ role }) => role)
      .slice(3),
  ).toEqual(['reviewer', 'retry', 'recheck', 'gate']);
});

test('a reformatted reply that drops its fault does not count', async () => {
  const loop = await createLoop({ reviewer: { ...OVERFLOW, text: '<reply> Done.' } });
  expect((await loop.run()).json).toMatchObject({
    paused: 'review_output',
    message: expect.stringContaining('left out'),
  });
});

test("a gate's probes are still there after its format-only retry", async () => {
  const loop = await createLoop({
    gate: { write: { '.probes/3/one.sh': adds(1, 1) }, text: 'It holds.' },
    probes: [...PROBES, probe('state', 'sh .probes/3/one.sh')],
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.roles()).toEqual(['developer', 'reviewer', 'gate', 'retry']);
});
