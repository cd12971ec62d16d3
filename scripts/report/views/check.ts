import type { ApprovalRequest, CriterionResult, Excerpt, Finding } from '../../schema/types.ts';
import type { Result } from '../../workflow/result.ts';
import { checksLeftOut, notesOf, type Run } from '../../workflow/run.ts';
import { sortFindings } from '../standing.ts';
import type { View } from '../view.ts';

/** What `veriloop check` established. */
export interface CheckResult {
  title: string;
  spec: string | null;
  passed: boolean;
  criteria: CriterionResult[];
  findings: Finding[];
  closed: Finding[];
  matters: ApprovalRequest[];
  notes: string[];
  checks_left_out?: string;
  excerpts?: Excerpt[];
}

export function checkResultOf(run: Run, { reason, excerpts }: Result): CheckResult {
  const { start, criteria, matters, rounds } = run;
  const { findings = [], closed = [] } = rounds.at(-1) ?? {};
  const { title, path } = start.contract;
  const spec = start.task.specDigest === null ? null : path;
  return {
    title,
    spec,
    passed: reason === 'passed',
    criteria,
    findings,
    closed,
    matters,
    notes: notesOf(run),
    checks_left_out: checksLeftOut(run) ?? undefined,
    excerpts,
  };
}

export function viewCheck({
  title,
  spec,
  passed,
  criteria,
  findings,
  closed,
  matters,
  notes,
  checks_left_out,
  excerpts,
}: CheckResult): View {
  const standing = sortFindings(findings, closed);
  const needsPerson = !passed && standing.failed.length === 0 && matters.length > 0;
  const [outcome, headline] = passed
    ? (['passed', 'Checks passed'] as const)
    : needsPerson
      ? (['undecided', 'A person has to decide'] as const)
      : (['failed', 'Checks failed'] as const);
  return {
    ...{ title, spec, criteria, matters, notes, standing, outcome, headline, excerpts },
    name: 'Check',
    summary: `${checks_left_out ?? 'The controller ran the checks and guards.'} No model reviewed the change.`,
    decision: null,
    next: null,
    iterations: [],
    timeline: [],
  };
}
