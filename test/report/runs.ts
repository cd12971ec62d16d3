import type { CriterionResult, Finding, Iteration, PrdResult, Probe, RunResult } from '../../scripts/schema/types.ts';

export const ARCHIVE = '.agent-review/runs/003';

export const CHAPTERS: PrdResult['chapters'] = {
  what_it_is: 'A report of litres per vehicle (`src/fuel.js:4`).',
  who_uses_it: 'Fleet managers.',
  problem: 'Totals were added up by hand.',
  what_it_does: '- Adds up litres.\n- Refuses unknown flags.',
  how_it_is_used: '```sh\nfuel total\n```',
  how_it_works: 'It groups rows by vehicle.',
  non_functional: 'Not applicable: the work commits to none.',
  limits: 'Only the changed files were read.',
};

export function criterion(overrides: Partial<CriterionResult> = {}): CriterionResult {
  return {
    criterion: 'AC-1',
    text: 'Totals are per vehicle.',
    kind: 'command',
    check: 'npm test -- fuel',
    result: 'pass',
    exit_code: 0,
    evidence: '4 passed',
    ...overrides,
  };
}

export function finding(overrides: Partial<Finding> = {}): Finding {
  return {
    slug: 'src-fuel-js-empty-list-throws',
    source: 'review',
    severity: 'major',
    title: 'Empty list throws',
    file: 'src/fuel.js',
    line: 12,
    trigger: '`total([])` reads `rows[0].unit`',
    failed: true,
    ...overrides,
  };
}

export function warning(overrides: Partial<Finding> = {}): Finding {
  return finding({ slug: 'vague-name', severity: 'minor', title: 'Vague name', failed: false, ...overrides });
}

export function probe(overrides: Partial<Probe> = {}): Probe {
  return {
    category: 'boundary',
    check: 'node .probes/1/empty.js',
    result: 'pass',
    evidence: 'empty list gives no rows',
    by: 'controller',
    strength: 'discriminating',
    ...overrides,
  };
}

export function gate(probes = [probe()], result: 'hold' | 'fail' = 'hold'): Iteration['gate'] {
  return { path: 'gate-1.json', gate: result, independence: 'strict', probes };
}

export function iteration(number: number, findings: Finding[], overrides: Partial<Iteration> = {}): Iteration {
  const failed = findings.filter((each) => each.failed).length;
  const passing = findings.length > 0 ? 'pass_with_warnings' : 'pass';
  return {
    iteration: number,
    snapshot: 'b'.repeat(40),
    verdict: failed > 0 ? 'fail' : passing,
    failed,
    warnings: findings.length - failed,
    checks: [],
    findings,
    review: { path: 'review.json', prose_path: 'review.md', summary: 'Adds fuel totals.', independence: 'strict' },
    gate: null,
    ...overrides,
  };
}

export function run(overrides: Partial<RunResult> = {}): RunResult {
  return {
    version: 1,
    title: 'Fuel totals',
    goal: '`GET /fuel/total` returns litres per vehicle.',
    spec: 'docs/fuel/IA.md',
    started_at: '2030-01-01T10:00:00.000Z',
    ended_at: '2030-01-01T10:09:00.000Z',
    exit_reason: 'goal_met',
    summary: 'The checks are green, the review passed and the gate held.',
    decision: null,
    next: null,
    blind_mode: 'strict',
    relaxation: null,
    base: { ref: 'main', commit: 'a'.repeat(40), tree: 'c'.repeat(40) },
    snapshot: 'b'.repeat(40),
    changed_files: ['src/fuel.js'],
    criteria: [criterion()],
    workers: [],
    iterations: [iteration(1, [], { gate: gate() })],
    matters: [],
    notes: [],
    trees: [],
    timeline: [],
    cost_micros: null,
    prd: 'docs/fuel/PRD.md',
    archival_failures: [],
    ...overrides,
  };
}
