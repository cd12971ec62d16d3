import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findProblems } from '../../scripts/schema/validate.ts';
import { parseContract } from '../../scripts/spec/parse.ts';
import { decide } from '../../scripts/workflow/decide.ts';
import { finding, PROBES, spec } from '../fixtures/loop.ts';

const at = '2020-01-01T00:00:00.000Z';
const START = {
  contract: parseContract(spec('- AC-1: One.\n  Check: `one`\n- AC-2: Two.\n  Check: `two`'), 'IA.md'),
  config: {},
  host: null,
  records: '.agent-review',
  ledger: { findings: [] },
  base: { ref: 'main', commit: null, tree: 'tree0' },
  snapshot: { commit: null, tree: 'tree0' },
  review: { reviewer: null, fixLevel: 'major', prompt: null, human: false },
  develop: true,
  prd: true,
  inherited: [],
  hint: null,
};

/** A world that answers steps at random, and keeps its own account of what is true of each tree. */
function createWorld(dice) {
  const sometimes = (percent) => dice() % 100 < percent;
  const pick = (values) => values[dice() % values.length];
  const truth = { tree: 0, green: new Set(), reviewed: new Set(), gated: new Set(), held: new Set(), lastSeen: '' };
  const now = () => `tree${truth.tree}`;
  const results = {
    reviewer({ target }) {
      const findings = ['a', 'b', 'c']
        .filter(() => sometimes(15))
        .map((title) => finding(title, pick(['major', 'minor', 'critical']), { line: null }));
      if (findings.every(({ severity }) => severity === 'minor')) truth.reviewed.add(target.candidate);
      return { report: { summary: 's', findings }, prose: 's' };
    },
    gate({ target, snapshot }) {
      const findings = sometimes(20)
        ? [{ severity: 'failed', title: pick(['a', 'g']), file: 'add.sh', line: 0, evidence: 'e' }]
        : [];
      const gate = pick(['hold', 'hold', 'hold', 'hold', 'fail', 'blocked']);
      if (gate === 'hold' && findings.length === 0) truth.gated.add(target.candidate);
      return { report: { gate, snapshot, independence: 'strict', probes: PROBES, findings }, files: null };
    },
    writer: () => ({ chapters: {} }),
  };
  const worker = () => ({
    status: sometimes(95) ? 'completed' : 'blocked',
    termination: 'completed',
    changed_files: [],
    checks: [],
    blocker: null,
  });
  const answers = {
    inspect: () => ({ pause: null, hostJudges: false, notes: [] }),
    snapshot({ against }) {
      truth.lastSeen = now();
      return { commit: null, tree: now(), changes: against === now() ? [] : [{ path: 'add.sh', status: 'modified' }] };
    },
    warmCheckouts: () => null,
    warmGate: () => null,
    fingerprint: () => ({}),
    hunks: () => [],
    check({ command }) {
      const green = sometimes(85);
      if (green) truth.green.add(`${now()} ${command}`);
      return { command, exitCode: green ? 0 : 1, timedOut: false, output: '', found: [], tests: null };
    },
    guard: () => ({
      findings: [],
      matters: sometimes(10) ? [{ guard: 'g', title: 'm', file: null, evidence: '', diff: '' }] : [],
      notes: [`Guarded ${now()}`],
      setupProblem: sometimes(3) ? 'red' : null,
    }),
    rerun: ({ commands }) => commands.map(() => ({ result: pick(['pass', 'pass', 'fail', 'blocked']), evidence: '' })),
    probe({ target, probes }) {
      const replayed = probes.map((probe) => ({
        ...probe,
        by: 'controller',
        result: sometimes(90) ? 'pass' : pick(['fail', 'blocked']),
      }));
      if (replayed.every(({ result }) => result === 'pass') && truth.gated.has(target.candidate))
        truth.held.add(target.candidate);
      return { probes: replayed, changesCode: true };
    },
    prepare: ({ assignment: { role }, retry }) =>
      sometimes(2)
        ? { pause: { reason: 'budget', message: 'm' } }
        : { id: '1', role, folder: 'f', retry, fingerprints: null },
    launch({ role, retry }) {
      if ((role === 'developer' || role === 'fixer') && !retry && sometimes(90)) truth.tree++;
      return {
        at,
        status: sometimes(88) ? 'completed' : pick(['timeout', 'unavailable', 'setup', 'interrupted', 'tool_failure']),
      };
    },
    accept: ({ assignment }) =>
      sometimes(8)
        ? { valid: false, error: 'e', empty: false, admitsTrouble: false }
        : { valid: true, result: (results[assignment.role] ?? worker)(assignment) },
    pause: () => pick([{ answer: 'resume' }, { answer: 'approve' }, { answer: 'reject', reason: 'r' }]),
  };
  return { truth, sometimes, pick, answer: ({ kind, input }) => answers[kind](input) };
}

/** Answers pending steps in any order, among outside edits, aborts, repeated answers and stray ones. */
function playOut(dice) {
  const world = createWorld(dice);
  const events = [{ at, type: 'started', start: START }];
  let judged = '';
  for (;;) {
    const { run, steps } = decide(events);
    expect(run.iterations.length).toBeLessThanOrEqual(3);
    if (!run.ending) judged = '';
    else judged ||= world.truth.lastSeen;
    if (steps[0].kind === 'archive') return { record: steps[0].input.record, truth: world.truth, judged };

    const step = world.pick(steps);
    if (world.sometimes(1)) world.truth.tree++;
    if (world.sometimes(1) && world.sometimes(20)) events.push({ at, type: 'aborted' });
    events.push({ at, type: 'ended', key: step.key, kind: step.kind, outcome: world.answer(step) });
    if (world.sometimes(3)) events.push(world.pick(events.slice(1)));
    if (world.sometimes(3))
      events.push({ at, type: 'ended', key: 'stray', kind: 'pause', outcome: { answer: 'approve' } });
  }
}

test('no order of events gives a fourth iteration, or goal_met without checks, review and gate on one snapshot', () => {
  const exits = new Set();
  fc.assert(
    fc.property(fc.infiniteStream(fc.noBias(fc.nat())), (stream) => {
      const { record, truth, judged } = playOut(() => stream.next().value);
      exits.add(record.exit_reason);
      expect(findProblems('run-result', record)).toEqual([]);
      expect(record.notes.filter((note) => note.startsWith('Guarded')).length).toBeLessThanOrEqual(1);
      if (record.exit_reason !== 'goal_met') return;
      const { tree } = record.iterations.at(-1);
      const facts = [
        truth.green.has(`${tree} one`),
        truth.green.has(`${tree} two`),
        truth.reviewed.has(tree),
        truth.held.has(tree),
      ];
      expect([...facts, judged]).toEqual([true, true, true, true, tree]);
    }),
    { seed: 7, numRuns: 500 },
  );
  expect([...exits].sort()).toEqual([
    'goal_met',
    'iteration_cap',
    'no_progress',
    'worker_blocked',
    'worker_failed',
    'worker_result_invalid',
  ]);
});
