import { basisOf, failedOf } from '../findings/finding.ts';
import { describeClosure, placeOf } from '../report/finding-text.ts';
import type { CheckResult } from '../report/views/check.ts';
import type { ApprovalRequest, Finding } from '../schema/types.ts';
import { evidenceLines, findingBlocks, wrapped } from './findings-text.ts';

/** `check` for a terminal: a line for each criterion, the evidence for whatever does not pass, and the outcome. */
export function checkText({
  passed,
  criteria,
  findings,
  closed,
  matters,
  notes,
  checks_left_out,
  excerpts,
}: CheckResult): string {
  const marks = { pass: 'green', fail: 'red', not_run: 'left to a reviewer', deferred: 'left to a person' };
  const failures = failedOf({ findings });
  const advice =
    failures.length > 0 && failures.every((finding) => basisOf(finding) === 'judged')
      ? 'An earlier review left this open. Once it is fixed, `veriloop review` closes it; or use `veriloop accept`.'
      : failures.length > 0
        ? 'Fix what failed, then check again.'
        : matters.some(({ guard }) => guard === 'base-tests')
          ? 'If the old tests are meant to change, list them under "Tests that may change" in the specification.'
          : 'A person has to decide; `veriloop review` takes their approval.';
  return [
    ...(checks_left_out ? [wrapped(checks_left_out)] : []),
    ...criteria.map(
      ({ criterion, kind, result }) =>
        `${criterion}: ${kind === 'command' && result === 'not_run' ? 'shows nothing' : marks[result]}`,
    ),
    ...findingBlocks(findings, excerpts),
    ...closed.map((finding) => wrapped(`Closed: ${headline(finding)}: ${describeClosure(finding)}`)),
    ...matters.flatMap((matter) => [wrapped(`For a person: ${headline(matter)}`), ...evidenceLines(matter.evidence)]),
    ...notes.map((note) => wrapped(`Note: ${note}`)),
    wrapped(passed ? 'Passed. No model reviewed the change.' : `Not passed. ${advice}`),
  ].join('\n');
}

function headline(about: Finding | ApprovalRequest): string {
  const place = placeOf(about);
  return place ? `${about.title} (${place})` : about.title;
}
