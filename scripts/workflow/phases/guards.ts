import { classify, type FindingDraft } from '../../findings/finding.ts';
import { slugOf } from '../../findings/naming.ts';
import type { ApprovalRequest, Closure, Finding } from '../../schema/types.ts';
import { READING_GUARD_NAMES } from '../facts.ts';
import { type Flow, perform } from '../flow.ts';
import { openFindings, type Run, targetOf } from '../run.ts';
import type { Frozen } from '../steps.ts';
import { tamperingFindings } from '../tampering.ts';
import { type Checked, pauseForSetup } from './checks.ts';

const EMPTY_CHANGE: FindingDraft = {
  source: 'guard',
  guard: 'empty-change',
  severity: 'major',
  title: 'The change is empty',
  trigger: 'No file differs from the base, and the specification does not set allow_noop.',
};

/** What the checks and guards established about one snapshot. */
export interface Evidence extends Pick<Checked, 'results' | 'flaky' | 'oldFailures' | 'notes'> {
  findings: Finding[];
  requests: ApprovalRequest[];
  /** How far the guards got. Those that compare runs of the checks need them all green. */
  guards: 'none' | 'reading' | 'all';
}

/** Adds the guards' findings to the checks'. `checked` is null where the plan has neither. Null as for `runChecks`. */
export function* runGuards(run: Readonly<Run>, frozen: Frozen, checked: Checked | null): Flow<Evidence | null> {
  const { start } = run;
  const { results = [], flaky = [], oldFailures = [], notes = [], drafts = [] } = checked ?? {};
  const conclude = (guards: Evidence['guards'], found: FindingDraft[], more: Partial<Evidence> = {}): Evidence => {
    const findings = classify(
      [
        ...drafts,
        ...found,
        ...tamperingFindings(
          run,
          openFindings(run).filter(({ disputed }) => disputed),
        ),
      ],
      start.review.fixLevel,
      start.ledger,
    );
    return { results, flaky, oldFailures, notes, guards, findings, requests: [], ...more };
  };
  if (!checked) return conclude('none', []);
  if (frozen.changes.length === 0 && !start.contract.allowNoop) return conclude('all', [EMPTY_CHANGE]);
  if (frozen.changes.length === 0)
    return conclude('all', [], {
      notes: [...notes, 'The change is empty, which the specification allows, so nothing was reviewed.'],
    });

  const input = { target: targetOf(start, frozen), criteria: checked.criteria, green: checked.green };
  let report = yield* perform('guard', input);
  while (report.setupProblem !== null) {
    if (!(yield* pauseForSetup(input.target, { message: report.setupProblem }))) return null;
    report = yield* perform('guard', input);
  }
  return conclude(report.isComplete ? 'all' : 'reading', report.findings, {
    notes: [...notes, ...report.notes, ...(start.plan.review ? [report.sandbox] : [])],
    requests: report.matters.map((each) => ({ ...each, slug: slugOf(each.file, each.title), decision: 'open' })),
  });
}

/** Whether a check or guard that once raised this finding has now run, and is green. `results` include the assertions. */
export function closureByChecks(
  finding: Finding,
  evidence: Evidence,
  { start: { contract, checksLeftOut }, tampered }: Readonly<Run>,
  tree: string,
): Closure | null {
  const { source, title, guard = '', slug } = finding;
  if (source === 'check') {
    const kind = finding.repro ? 'command' : 'assertion';
    if (!contract.criteria.some((criterion) => criterion.id === title && criterion[kind] !== null))
      return checksLeftOut ? null : { by: 'person', evidence: 'It is no longer one of the checks.' };
    const row = evidence.results.find((each) => each.criterion === title && each.kind === kind);
    if (row?.result !== 'pass' || evidence.flaky.includes(row.check)) return null;
    return kind === 'command' ? { by: 'command', evidence: row.check } : { by: 'recheck', evidence: row.evidence };
  }
  // One more green run of the same files is what a flaky test usually gives.
  if (guard === 'flaky' && finding.seen_on === tree) return null;
  const isOfGuard = source === 'guard' || (source === 'person' && guard !== 'profile');
  const needsOnlyReading = source === 'guard' && [EMPTY_CHANGE.guard, ...READING_GUARD_NAMES].includes(guard);
  if (guard === 'records' && tampered.has(finding.file ?? '')) return null;
  const hasRun =
    guard === 'records' ||
    (evidence.guards === 'all' && !checksLeftOut) ||
    (evidence.guards !== 'none' && needsOnlyReading);
  if (!isOfGuard || !hasRun || evidence.requests.some((request) => request.slug === slug)) return null;
  return { by: 'command', evidence: `the ${guard} guard` };
}
