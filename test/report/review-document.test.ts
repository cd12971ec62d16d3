import { expect, test } from 'vitest';
import { renderReview } from '../../scripts/report/review-document.ts';
import { openingOf, sectionOf, titlesOf } from './reading.ts';
import { ARCHIVE, criterion, finding, gate, iteration, probe, run, warning } from './runs.ts';

const review = (overrides = {}) => renderReview(run(overrides), ARCHIVE);
const worker = { role: 'fixer', label: 'fix 1', blocker: null, failing_check: null, path: 'fixer-1.json' };

test('a clean run asks for nothing and has no empty section', () => {
  const document = review();
  expect(openingOf(document)).toContain('**Goal met** (`goal_met`)');
  expect(document).not.toContain('Decision needed');
  expect(titlesOf(document)).toEqual(['Acceptance criteria', 'Gate probes', 'Iterations', 'Record']);
  expect(sectionOf(document, 'Record')).toContain('[PRD.md](PRD.md)');
  expect(sectionOf(document, 'Record')).toContain(`${ARCHIVE}/run.json`);
});

test('a stopped run opens with the exit reason, the decision and the next command, then what blocks', () => {
  const document = review({
    exit_reason: 'no_progress',
    decision: 'Is an empty list an error?',
    next: 'veriloop run IA.md --continue',
    iterations: [iteration(1, [finding()]), iteration(2, [finding()])],
    prd: null,
  });
  expect(openingOf(document)).toMatch(
    /Goal not met.*`no_progress`.*empty list an error\?.*`veriloop run IA.md --continue`/s,
  );
  expect(titlesOf(document)[0]).toBe('Failed findings');
  expect(sectionOf(document, 'Failed findings')).toContain('**major** · Empty list throws (`src/fuel.js:12`)');
  expect(document).not.toContain('veriloop accept');
  expect(document).toContain('No PRD.md was written, because the goal was not met.');
});

test('a worker exit gives the role, status, termination, failing check and blocker', () => {
  const stopped = {
    ...worker,
    status: 'blocked',
    termination: 'timeout',
    failing_check: 'AC-1',
    blocker: 'No database',
  };
  const document = review({ exit_reason: 'worker_blocked', workers: [stopped] });
  expect(sectionOf(document, 'Where the work stopped')).toMatch(/fixer.*blocked.*timeout.*AC-1.*No database/s);
});

test('an aborted run does not blame a worker that completed', () => {
  const workers = [{ ...worker, status: 'completed', termination: 'completed' }];
  expect(titlesOf(review({ exit_reason: 'worker_blocked', workers }))).not.toContain('Where the work stopped');
});

test('each criterion says who established its result', () => {
  const criteria = [
    criterion({ result: 'fail', exit_code: 1, evidence: '1 failed' }),
    criterion({ criterion: 'AC-2', kind: 'assertion', check: 'It names the unit', evidence: 'README.md:3' }),
    criterion({ criterion: 'AC-3', kind: 'manual', result: 'deferred', check: 'Print it' }),
    criterion({ criterion: 'AC-4', result: 'not_run', exit_code: null, evidence: '' }),
  ];
  const [, failed, judged, manual, notRun] = sectionOf(review({ criteria }), 'Acceptance criteria').split(/^- /m);
  expect(failed).toMatch(/Fail.*Run by the controller, exit 1: `npm test -- fuel`.*1 failed/s);
  expect(judged).toMatch(/Pass.*Judged by a model: It names the unit.*README.md:3/s);
  expect(manual).toMatch(/Deferred.*Left to a person: Print it/s);
  expect(notRun).toContain('Not run');
  expect(notRun).not.toContain('Run by the controller');
});

test('output that several criteria share is shown once', () => {
  const evidence = '# tests 4\n# pass 4';
  const document = review({ criteria: [criterion({ evidence }), criterion({ criterion: 'AC-2', evidence })] });
  expect(document.match(/# pass 4/g)).toHaveLength(1);
  expect(document).toMatch(/AC-2.*Evidence: as for AC-1/s);
});

test('long output is cut to its end for a pass, and shown whole, once, for a failure', () => {
  const evidence = Array.from({ length: 30 }, (_, index) => `line ${index + 1}.`).join('\n');
  const passed = review({ criteria: [criterion({ evidence })] });
  expect(passed).toContain('line 30.');
  expect(passed).not.toContain('line 1.');

  const red = finding({ source: 'check', title: 'AC-1', repro: 'npm test', trigger: evidence });
  const failed = review({ criteria: [criterion({ result: 'fail', evidence })], iterations: [iteration(1, [red])] });
  expect(failed.match(/line 1\./g)).toHaveLength(1);
});

test("a failed assertion is a model's judgement, both while it stands and once it is resolved", () => {
  const unmet = iteration(1, [finding({ source: 'check', title: 'AC-2', spec: 'It names the unit', file: null })]);
  const closed = [{ ...unmet.findings[0], closed_by: { by: 'recheck', evidence: 'README.md:1' } }];
  const standing = sectionOf(review({ iterations: [unmet] }), 'Failed findings');
  const resolved = sectionOf(review({ iterations: [unmet, iteration(2, [], { closed })] }), 'Resolved findings');
  for (const text of [standing, resolved]) {
    expect(text).toMatch(/AC-2: It names the unit.*a model/s);
    expect(text).not.toContain('controller');
  }
});

test('iterations show their counts with the gate apart, and resolved findings show as Pass', () => {
  const broken = iteration(1, [finding({ source: 'gate' })], { verdict: 'pass', gate: gate([probe()], 'fail') });
  const document = review({ iterations: [broken, iteration(2, [warning()], { gate: gate() })] });
  const rows = sectionOf(document, 'Iterations').replace(/ +/g, ' ');
  expect(rows).toContain('| 1 | pass | 1 | 0 | failed |\n| 2 | pass with warnings | 0 | 1 | held |');
  expect(sectionOf(document, 'Resolved findings')).toContain('**Pass** · Empty list throws');
});

test('a gate that held on an earlier snapshot is not offered as evidence', () => {
  const iterations = [iteration(1, [], { verdict: 'void', gate: gate() }), iteration(2, [finding()])];
  expect(review({ exit_reason: 'no_progress', summary: 'Stopped.', iterations })).not.toContain('The gate held');
});

test('a remaining warning asks for a disposition, and an accepted one does not', () => {
  const document = review({ iterations: [iteration(1, [warning(), warning({ slug: 'known', accepted: true })])] });
  expect(openingOf(document)).toMatch(/Decision needed.*1 warning/);
  expect(document).toContain('accept it (`veriloop accept vague-name`), open an issue, or tidy it now');
  expect(document).toContain('A person accepted it');
  expect(document).not.toContain('veriloop accept known');
});

test.each([
  ['fail', 'A regression: the controller reproduced it'],
  ['pass', 'Not reproduced: the command passed'],
  ['blocked', 'Not reproduced: the controller could not run'],
] as const)('a finding whose command gave %s is labelled to match', (candidate, label) => {
  const findings = [finding({ repro: 'node empty.js', reproduction: { candidate, base: 'pass' } })];
  expect(sectionOf(review({ iterations: [iteration(1, findings)] }), 'Failed findings')).toContain(label);
});

test('probes say who ran them, and where the replay contradicted the gate', () => {
  const probes = [probe({ result: 'fail', claimed: 'pass' }), probe({ by: 'model', strength: undefined })];
  const document = review({ iterations: [iteration(1, [], { gate: gate(probes, 'fail') })] });
  expect(openingOf(document)).toContain('The gate failed: 1 probe run by the controller, 1 probe judged by a model.');
  expect(sectionOf(document, 'Gate probes')).toMatch(/\*\*Fail\*\*.*The gate had claimed "pass"/);
});

test('a matter shows the decision of a person and the diff', () => {
  const matter = {
    title: 'A test was changed',
    file: 'a.test.js',
    evidence: '',
    diff: '-old\n+new',
    decision: 'approved',
  };
  expect(sectionOf(review({ matters: [matter] }), 'Matters for a person')).toMatch(/Approved by a person.*-old/s);
});

test('a relaxed run says so at the top, and is never called blind or independent', () => {
  const relaxation = { reason: 'No subagents', authorization: '--relax' };
  const document = review({
    blind_mode: 'relaxed',
    relaxation,
    iterations: [iteration(1, [warning()], { gate: gate() })],
  });
  expect(openingOf(document)).toMatch(/Reduced independence.*No subagents/);
  expect(document).not.toMatch(/blind|independent/i);
});

test('a missing PRD is explained, and an archival failure is at the top', () => {
  expect(review({ prd: null })).toContain('--no-prd');
  const document = review({ prd: null, archival_failures: ['The writer timed out'] });
  expect(openingOf(document)).toContain('The writer timed out');
  expect(document).not.toContain('--no-prd');
});

test('an unknown cost is not shown as zero', () => {
  expect(review()).toContain('Cost: unknown');
  expect(review({ cost_micros: 1_250_000 })).toContain('Cost: US$1.25');
});
