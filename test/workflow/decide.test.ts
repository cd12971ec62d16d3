import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { unaccepted } from '../../scripts/findings/finding.ts';
import { applyDraft, openFindingsIn } from '../../scripts/findings/ledger.ts';
import { findProblems } from '../../scripts/schema/validate.ts';
import { parseContract } from '../../scripts/spec/parse.ts';
import { decide } from '../../scripts/workflow/decide.ts';
import { DEEP, PRESETS } from '../../scripts/workflow/plan.ts';
import { NO_HISTORY } from '../../scripts/workflow/start.ts';
import { spec } from '../fixtures/loop.ts';
import { at, started, TASK } from '../fixtures/start.ts';
import { createWorld } from './random-world.ts';

const contract = parseContract(spec('- AC-1: One.\n  Check: `one`\n- AC-2: Two.\n  Check: `two`'), 'IA.md');
const COMMANDS_PER_TASK = 4;

/** Plays one command: answers pending steps in any order, among outside edits, aborts, repeated answers and stray ones. */
function playCommand(decideWith, world, task, preset) {
  const open = openFindingsIn(task.ledger, TASK, world.now());
  const plan = {
    ...PRESETS[preset],
    develop: preset === 'run' && world.sometimes(50),
    ...(preset === 'review' && world.sometimes(30) && DEEP),
  };
  plan.gate &&= world.pick(['beside', 'beside', 'after']);
  const reviewers = Array.from({ length: plan.reviewers }, () => ({ name: null, prompt: null }));
  const fixRequest = preset === 'fix' ? { findings: unaccepted(open, task.ledger) } : null;
  const snapshot = { commit: null, tree: world.now() };
  const history = { ...NO_HISTORY, previous: plan.record === 'attempts' ? task.previous : null };
  const { ledger } = task;
  const events = [
    started(plan, { contract, open, ledger, fixRequest, snapshot, history, review: { reviewers, fixLevel: 'major' } }),
  ];
  const firstSeen = new Map();
  for (;;) {
    const decision = decideWith(events);
    const { run, steps, result } = decision;
    if (plan.record === 'run') expect(run.rounds.length).toBeLessThanOrEqual(3);
    if (result) return decision;

    const step = world.pick(steps);
    if (world.sometimes(1)) world.edit();
    if (world.sometimes(1) && world.sometimes(20)) events.push({ at, type: 'aborted' });
    const outcome = world.answer(step);
    const round = run.rounds.at(-1);
    if (round && !firstSeen.has(round.iteration)) firstSeen.set(round.iteration, world.evidence.length);
    if (step.input?.ledger && !outcome.moved) keepRecord(task, step, ledger, run, firstSeen);
    events.push({ at, type: 'ended', key: step.key, kind: step.kind, outcome });
    if (world.sometimes(3)) events.push(world.pick(events.slice(1)));
    if (world.sometimes(3))
      events.push({ at, type: 'ended', key: 'stray', kind: 'pause', outcome: { answer: 'approve' } });
  }
}

/** Writes the ledger as the executor does, and notes each Failed finding that went on record. */
function keepRecord(task, { kind, input }, before, { rounds }, firstSeen) {
  task.ledger = JSON.parse(JSON.stringify(applyDraft(input.ledger.draft, before, task.ledger)));
  expect(findProblems('ledger', task.ledger)).toEqual([]);
  if (kind === 'attempt') {
    const { candidate_sha: tree } = input.record;
    task.previous = { number: 1, tree, commit: null, reusable: null };
    expect(findProblems('attempt', { ...input.record, started_at: at, ended_at: at, verdict_set_digest: 'd' })).toEqual(
      [],
    );
  } else if (input.record) {
    expect(findProblems('run-result', { ...input.record, ended_at: at, timeline: [], cost_micros: 0 })).toEqual([]);
    expect(input.record.notes.filter((note) => note.startsWith('Guarded')).length).toBeLessThanOrEqual(1);
  }
  for (const { iteration, tree, findings } of rounds) {
    for (const finding of findings.filter(({ failed }) => failed))
      task.owed.set(finding.slug, { finding, tree: finding.seen_on ?? tree, from: firstSeen.get(iteration) });
  }
}

/** Plays several commands on one task, and gives how each ended. */
function playTask(decideWith, dice) {
  const world = createWorld(dice);
  const task = { ledger: { findings: [] }, previous: null, owed: new Map() };
  return Array.from({ length: COMMANDS_PER_TASK }, () => {
    const preset = world.pick(['run', ...Object.keys(PRESETS)]);
    const { run, result } = playCommand(decideWith, world, task, preset);
    if (result.reason === 'passed') expectEarned(world, task, run);
    if (world.sometimes(50)) world.edit();
    return `${preset} ${result.reason}`;
  });
}

function expectEarned({ truth, hasClosed, now }, { owed }, { start: { plan }, rounds }) {
  const { tree } = rounds.at(-1);
  expect([truth.green.has(`${tree} one`), truth.green.has(`${tree} two`)]).toEqual([true, true]);
  if (plan.review) expect(truth.reviewed).toContain(tree);
  if (plan.gate) expect(truth.held).toContain(tree);
  if (plan.record === 'run') expect(tree).toBe(now());
  const unclosed = [...owed.values()].filter(({ finding, tree, from }) => !hasClosed(finding, tree, from));
  if (unclosed.length > 0) throw new Error(`It passed, and nothing closed ${unclosed[0].finding.slug}.`);
}

function checkProperty(decideWith) {
  const endings = new Set();
  const property = fc.property(fc.infiniteStream(fc.noBias(fc.nat())), (stream) => {
    for (const ending of playTask(decideWith, () => stream.next().value)) endings.add(ending);
  });
  fc.assert(property, {
    seed: 7,
    numRuns: Number(process.env.FUZZ_RUNS ?? 400),
    endOnFailure: true,
    includeErrorInReport: true,
  });
  return [...endings];
}

test('no sequence of commands passes while a Failed finding lacks what closed it, or has a fourth iteration', () => {
  const ofRun = ['passed', 'fix_limit', 'no_progress', 'worker_blocked', 'worker_failed', 'worker_result_invalid'];
  expect(checkProperty(decide)).toEqual(
    expect.arrayContaining([
      ...ofRun.map((reason) => `run ${reason}`),
      ...['review passed', 'review failed', 'review void', 'reviewAndFix passed', 'reviewAndFix fix_limit'],
      ...['fix fixed', 'check passed', 'check failed'],
    ]),
  );
});

test('that property fails under the rule that a finding which nobody raises again is gone', async () => {
  vi.resetModules();
  vi.doMock('../../scripts/findings/life-cycle.ts', async (importOriginal) => {
    const original = await importOriginal();
    return { ...original, settleFindings: (_open, ...rest) => original.settleFindings([], ...rest) };
  });
  const forgetful = await import('../../scripts/workflow/decide.ts');
  expect(() => checkProperty(forgetful.decide)).toThrow(/It passed, and nothing closed/);
});
