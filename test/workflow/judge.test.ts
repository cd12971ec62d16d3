import { expect, test } from 'vitest';
import { adds, createLoop, HARD_CODED, PROBES, probe, RIGHT, spec } from '../fixtures/loop.ts';

test.each([
  ['empty', { text: '' }],
  ['prose alone', { text: 'No findings. LGTM.' }],
  ['off its schema', { reply: { findings: [{ severity: 'huge', summary: 'x' }] } }],
  ['incomplete', { reply: { unreviewed: ['add.sh'] } }],
  ['from a call that crashed', { exit: 1 }],
])(
  'a review that is %s is never a pass: it gets one more try, then a pause that costs no iteration',
  async (_, turn) => {
    const loop = await createLoop({ reviewer: [turn, turn, {}] });
    expect(await loop.run('--no-prd')).toMatchObject({
      exit: 3,
      json: { paused: 'review_output', next: 'veriloop run IA.md' },
    });
    expect(loop.roles()).toEqual(['developer', 'reviewer', 'reviewer']);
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
  const loop = await createLoop({ gate: { reply } });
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
