import { expect, test } from 'vitest';
import { findProblems } from '../../scripts/schema/validate.ts';
import { decide } from '../../scripts/workflow/decide.ts';
import { PRESETS } from '../../scripts/workflow/plan.ts';
import { finding } from '../fixtures/loop.ts';
import { at, started } from '../fixtures/start.ts';

/** Plays a `review --fix` whose agent calls end as given, in order, and never answers a step of the kind `stalled`. */
function play(calls, { stalled = '', plan = {} } = {}) {
  const events = [started({ ...PRESETS.reviewAndFix, ...plan })];
  const steps = [];
  const verdicts = {};
  let [tree, current] = [1, null];
  const answers = {
    inspect: () => ({ pause: null, notes: [] }),
    snapshot: ({ against }) => ({
      commit: null,
      tree: `tree${tree}`,
      changes: against === `tree${tree}` ? [] : [{ path: 'add.sh' }],
    }),
    check: ({ command }) => ({ command, exitCode: 0, output: '', found: [], tests: null }),
    guard: () => ({ findings: [], matters: [], notes: [], isComplete: true, sandbox: '', setupProblem: null }),
    writes: () => ({ rewritten: [], created: [] }),
    fingerprint: () => ({}),
    harm: () => ({ losses: [], remedy: '', warnings: [] }),
    hunks: () => [],
    rerun: ({ commands, tree: on }) => commands.map(() => ({ result: on === 'tree1' ? 'fail' : 'pass' })),
    prepare: ({ assignment: { role } }) => ({ role, at }),
    launch({ role }) {
      current = calls.shift();
      if (role === 'fixer' && !current.status) tree++;
      return { at, status: 'completed', ...current };
    },
    accept: ({ assignment: { role, toRecheck } }) => ({
      valid: true,
      result:
        role === 'fixer'
          ? { status: 'completed', checks: [], changed_files: [] }
          : {
              report: {
                summary: 's',
                findings: current.findings ?? [],
                assertions: toRecheck.map(({ slug }) => ({ criterion: slug, result: 'pass' })),
              },
              prose: '',
            },
    }),
    pause: () => ({ answer: 'resume' }),
    verdict({ verdict }) {
      verdicts[verdict.stage] = verdict;
      return null;
    },
    attempt: ({ number, record }) => ({ ...record, number, verdicts: { ...verdicts } }),
  };
  for (;;) {
    const step = decide(events).steps.find(({ kind }) => kind !== stalled && kind !== 'archive');
    if (!step) break;
    steps.push(step);
    events.push({ at, type: 'ended', key: step.key, kind: step.kind, outcome: answers[step.kind](step.input) });
  }
  const inputs = (wanted) => steps.filter(({ kind }) => kind === wanted).map(({ input }) => input);
  return { inputs, verdicts, last: inputs('attempt').at(-1) };
}

const down = (more = {}) => ({
  status: 'unavailable',
  modelError: { kind: 'usage_limit', status: 429, retry_after_secs: null, ...more },
});
const waits = ({ inputs }) => inputs('pause').map(({ retryAt }) => (Date.parse(retryAt) - Date.parse(at)) / 60_000);

test.each([
  ['check', 'review'],
  ['launch', 'commands'],
])('while a %s is still running, the %s verdict is already saved', (stalled, saved) => {
  expect(Object.keys(play([{}], { stalled }).verdicts)).toEqual([saved]);
});

test.each([
  ['tool_failure', 'timeout', 'review_timeout'],
  ['timeout', 'tool_failure', 'review_output'],
])('a %s and then a %s give %s, with both sessions and their summed cost', (first, second, reason) => {
  const { verdicts } = play(
    [
      { status: first, costMicros: 2 },
      { status: second, costMicros: 3 },
    ],
    { stalled: 'pause' },
  );
  expect(verdicts.review).toMatchObject({
    reason,
    review_cost_micros: 5,
    review_session_ids: ['1-review-1-1', '1-review-2-1'],
  });
});

test('a call that a crash cut short is never continued, and its successor takes the next free name', () => {
  const { verdicts } = play([{ status: 'interrupted' }, { status: 'timeout' }, { status: 'interrupted' }, {}]);
  expect(verdicts.review.review_session_ids).toEqual(['1-review-1-1', '1-review-1-2', '1-review-2-1', '1-review-2-2']);
});

test('an unavailable model is not asked twice, and its verdict keeps the error and the cost', () => {
  const { verdicts } = play([{ ...down(), costMicros: 7 }], { stalled: 'pause' });
  expect(verdicts.review).toMatchObject({
    reason: 'review_unavailable',
    review_model_error: down().modelError,
    review_cost_micros: 7,
    message: 'review_unavailable: model usage_limit (HTTP 429), retry at 2020-01-01T00:05:00.000Z',
  });
});

test('waits double up to an hour, start over after any other outcome, and spend no rework or attempt', () => {
  const played = play([...Array.from({ length: 6 }, () => down()), { status: 'timeout' }, down(), {}]);
  expect(waits(played)).toEqual([5, 10, 20, 40, 60, 60, 5]);
  expect(played.last).toMatchObject({ number: 1, record: { passed: true, auto_rework: 0 } });
  expect(played.verdicts.review).not.toHaveProperty('review_model_error');
});

test("the model's own retry_after_secs sets the wait, between a minute and six hours", () => {
  expect(waits(play([...[0, 120, 1e6].map((secs) => down({ retry_after_secs: secs })), {}]))).toEqual([1, 2, 360]);
});

test('a fixer waits for an unavailable model too, within one rework', () => {
  const played = play([{ findings: [finding('Overflow')] }, down(), down(), {}, {}]);
  expect([played.inputs('pause')[0].reason, waits(played)]).toEqual(['worker_unavailable', [5, 10]]);
  expect(played.last.record).toMatchObject({ passed: true, auto_rework: 1 });
});

test('only what failed the previous review is an anchor, and reworks stop after two', () => {
  const on = (line, severity = 'major') => finding(`Line ${line}`, severity, { line });
  const rounds = [
    [on(10), on(50, 'minor')],
    [on(20), on(50)],
    [on(30), on(50)],
  ];
  const { inputs, last } = play(rounds.flatMap((findings) => [{ findings }, {}]));
  const reviews = [
    ...new Map(
      inputs('verdict').flatMap(({ number, verdict }) => (verdict.review ? [[number, verdict.review]] : [])),
    ).values(),
  ];
  expect(reviews.map(({ findings }) => findings.map(({ failed }) => failed))).toEqual(rounds.map(() => [true, false]));
  expect(last).toMatchObject({ number: 3, record: { passed: false, auto_rework: 2 } });
});

test("a finding's repro is run before its verdict is saved", () => {
  const { inputs } = play([{ findings: [finding('Overflow', 'major', { repro: 'false' })] }, {}, {}]);
  const [first] = inputs('verdict').flatMap(({ verdict }) => verdict.review ?? []);
  expect(first.findings[0].reproduction).toEqual({ candidate: 'fail', base: 'pass' });
});

test.each([
  ['commands', 'launch', 'review'],
  ['review', 'check', 'commands'],
])('a profile of %s alone has no %s, and reports %s as skipped', (only, kind, skipped) => {
  const { inputs, verdicts, last } = play([{}], { plan: only === 'commands' ? { review: null } : { checks: false } });
  expect([inputs(kind), verdicts[skipped].skipped, last.record.passed]).toEqual([[], true, true]);
});

test('a profile that lists review before commands is invalid, and so is a verdict edited into a pass', () => {
  expect(findProblems('config', { profiles: { p: { stages: ['review', 'commands'] } } })).toMatchObject([
    { path: '$.profiles.p.stages' },
  ]);
  const { verdicts } = play([{ findings: [finding('Overflow')] }], { plan: PRESETS.review });
  expect(findProblems('verdict', { ...verdicts.review, passed: true, reason: null })).toContainEqual(
    expect.objectContaining({ path: '$.passed' }),
  );
});
