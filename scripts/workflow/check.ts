import { classify } from '../findings/classify.ts';
import type { CheckResult } from '../report/views/check.ts';
import { findingsOfCriteria } from './criteria.ts';
import { type Event, outcomesByKey, startOf } from './events.ts';
import { type Flow, replay } from './flow.ts';
import { freeze } from './freeze.ts';
import { newRun, type Run } from './run.ts';
import type { Step } from './steps.ts';
import { gatherEvidence } from './verify.ts';

/** As `decide`, for a `check`, which leaves no archive. `result` is null until it has ended. */
export function decideCheck(events: Event[]): { run: Run; steps: Step[]; result: CheckResult | null } {
  const run = newRun(startOf(events));
  const played = replay(check(run), outcomesByKey(events));
  return played.done ? { run, steps: [], result: played.result } : { run, steps: played.steps, result: null };
}

/** The half of a verification that needs no model. Nobody is there to approve, so a matter for a person does not pass. */
function* check(run: Run): Flow<CheckResult> {
  const { contract, review, ledger } = run.start;
  let { checked, guarded } = yield* gatherEvidence(run, yield* freeze(run));
  if (checked.edited.length > 0) ({ checked, guarded } = yield* gatherEvidence(run, yield* freeze(run)));
  const restless = checked.edited.map((file) => ({
    source: 'guard' as const,
    guard: 'snapshot',
    severity: 'major' as const,
    title: `Every run of the checks changes ${file}`,
    file,
  }));

  const findings = classify([...findingsOfCriteria(checked.results), ...guarded, ...restless], review.fixLevel, ledger);
  const { criteria, matters } = run;
  const passed = matters.length === 0 && !findings.some(({ failed }) => failed);
  return { title: contract.title, spec: contract.path, passed, criteria, findings, matters, notes: [...run.notes] };
}
