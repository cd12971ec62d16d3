import { slugOf } from '../../scripts/findings/naming.ts';
import { finding, PROBES } from '../fixtures/loop.ts';
import { at } from '../fixtures/start.ts';

/**
 * A world that answers steps at random, and keeps its own account of what it said of each tree. Its reviewers forget,
 * reword and miscite findings, and its fixers sometimes do nothing or undo their work.
 */
export function createWorld(dice) {
  const sometimes = (percent) => dice() % 100 < percent;
  const pick = (values) => values[dice() % values.length];
  const truth = { tree: 1, trees: 1, green: new Set(), reviewed: new Set(), gated: new Set(), held: new Set() };
  /** All that could close a finding, as `[what, tree]`, oldest first. */
  const evidence = [];
  const now = () => `tree${truth.tree}`;
  const edit = () => {
    truth.tree = ++truth.trees;
  };
  const moved = (tree) => (tree === now() ? [] : [{ path: 'add.sh', status: 'modified' }]);

  const results = {
    reviewer({ target, toRecheck, purpose }) {
      const findings = ['a', 'b', 'c']
        .filter(() => purpose === 'review' && sometimes(15))
        .map((name) => {
          const more = { line: pick([null, 1, 2489]), ...(sometimes(40) && { repro: `repro ${name}` }) };
          return finding(pick([name, name, `${name} reworded`]), pick(['major', 'minor', 'critical']), more);
        });
      const assertions = toRecheck
        .filter(() => sometimes(70))
        .map(({ slug }) => ({ criterion: slug, result: pick(['pass', 'pass', 'pass', 'fail']), evidence: 'e' }));
      for (const { criterion, result } of assertions)
        if (result === 'pass') evidence.push([criterion, target.candidate]);
      if (purpose === 'review') truth.reviewed.add(target.candidate);
      return { report: { summary: 's', findings, assertions }, prose: 's' };
    },
    gate({ target, snapshot }) {
      const title = pick(['a', 'g']);
      const findings = sometimes(20) ? [{ severity: 'failed', title, file: 'add.sh', line: 0, evidence: 'e' }] : [];
      const gate = pick(['hold', 'hold', 'hold', 'hold', 'fail', 'blocked']);
      if (gate === 'hold' && findings.length === 0) truth.gated.add(target.candidate);
      return { report: { gate, snapshot, independence: 'strict', probes: PROBES, findings }, files: null };
    },
    writer: () => ({ chapters: {} }),
  };
  const worker = () => ({ status: sometimes(95) ? 'completed' : 'blocked', termination: 'completed', checks: [] });

  const answers = {
    inspect: () => ({ pause: null, hostJudges: false, notes: [] }),
    snapshot: ({ against }) => ({ commit: null, tree: now(), changes: moved(against) }),
    fingerprint: () => ({}),
    harm: () => ({ losses: sometimes(1) ? ['switched'] : [], remedy: 'r', warnings: sometimes(5) ? ['w'] : [] }),
    hunks: () => [{ file: 'add.sh', oldFile: 'add.sh', oldStart: 1, oldLines: 1, newStart: 1, newLines: 1 }],
    check({ command, target, on }) {
      const green = sometimes(on === 'again' ? 30 : 90);
      if (green) truth.green.add(`${target.candidate} ${command}`);
      if (green) evidence.push([command, target.candidate]);
      return { command, exitCode: green ? 0 : 1, timedOut: false, output: '', found: [], tests: null };
    },
    writes: () => ({ rewritten: [], created: [] }),
    explain: () => (sometimes(10) ? { findings: [], message: 'm' } : null),
    guard: ({ target }) => ({
      findings: [],
      matters: sometimes(10) ? [{ guard: 'g', title: 'm', file: null, evidence: '', diff: '' }] : [],
      notes: [`Guarded ${target.candidate}`],
      isComplete: true,
      sandbox: 's',
      setupProblem: sometimes(3) ? 'red' : null,
    }),
    rerun: ({ commands, tree }) =>
      commands.map(({ command }) => {
        const result = pick(['pass', 'pass', 'pass', 'fail', 'fail', 'blocked']);
        if (result === 'pass') evidence.push([command, tree]);
        return { result, evidence: '' };
      }),
    probe({ target, probes }) {
      const replay = () => (sometimes(92) ? 'pass' : pick(['fail', 'blocked']));
      const replayed = probes.map((probe) => ({ ...probe, by: 'controller', result: replay() }));
      if (replayed.every(({ result }) => result === 'pass') && truth.gated.has(target.candidate))
        truth.held.add(target.candidate);
      return { probes: replayed, changesCode: true };
    },
    prepare: ({ assignment: { role }, retry }) =>
      sometimes(2) ? { pause: { reason: 'budget', message: 'm' } } : { id: '1', role, folder: 'f', retry, at },
    launch({ role, retry }) {
      const isWorker = (role === 'developer' || role === 'fixer') && !retry;
      if (isWorker && sometimes(80)) edit();
      else if (isWorker && sometimes(30)) truth.tree = Math.max(1, truth.tree - 1);
      const trouble = ['timeout', 'unavailable', 'setup', 'interrupted', 'tool_failure'];
      return { at, status: sometimes(92) ? 'completed' : pick(trouble) };
    },
    accept: ({ assignment }) =>
      sometimes(6)
        ? { valid: false, error: 'e', words: pick(['', 'prose']), admitsTrouble: false }
        : { valid: true, result: (results[assignment.role] ?? worker)(assignment) },
    pause({ reason }) {
      const answer = pick([{ answer: 'resume' }, { answer: 'approve' }, { answer: 'reject', reason: 'r' }]);
      if (reason === 'human' && answer.answer === 'approve') evidence.push(['approved', now()]);
      return answer;
    },
    attempt: ({ number, record }) => ({ ...record, number, folder: 'f', verdicts: {} }),
    archive: ({ record, candidate }) =>
      record?.exit_reason === 'goal_met' && candidate !== now()
        ? { moved: ['add.sh'] }
        : { archive: 'a', review: null, prd: null, archival_failures: [] },
  };

  /** Whether, since `from`, the world has said anything that closes a Failed finding which was raised on `tree`. */
  const hasClosed = ({ source, file, title, repro }, tree, from) =>
    evidence.slice(from).some(([what, on]) => {
      if (what === 'approved' || source === 'person') return true;
      return (what === slugOf(file, title) || what === repro) && (on !== tree || source === 'check');
    });
  const answer = ({ kind, input }) => answers[kind]?.(input) ?? null;
  return { truth, evidence, sometimes, pick, now, edit, answer, hasClosed };
}
