import type { CheckResult } from '../report/views/check.ts';

const EVIDENCE_LINES = 12;

/** `check` for a terminal: a line for each criterion, the evidence for whatever does not pass, and the outcome. */
export function checkText({ passed, criteria, findings, matters, notes }: CheckResult): string {
  const marks = { pass: 'green', fail: 'red', not_run: 'left to a reviewer', deferred: 'left to a person' };
  const needsPerson = matters.length > 0 && !findings.some(({ failed }) => failed);
  const advice = needsPerson
    ? 'If that change is meant, list the file under "Tests that may change" in the specification.'
    : 'Fix what failed, then check again.';
  return [
    ...criteria.map(({ criterion, result }) => `${criterion}: ${marks[result]}`),
    ...findings.map(({ failed, guard, source, title, trigger }) =>
      entry(`${failed ? 'Failed' : 'Warning'} (${guard ?? source}): ${title}`, failed ? trigger : ''),
    ),
    ...matters.map(({ title, evidence }) => entry(`For a person: ${title}`, evidence)),
    ...notes.map((note) => `Note: ${note}`),
    passed ? 'Passed. No model reviewed the change.' : `Not passed. ${advice}`,
  ].join('\n');
}

function entry(headline: string, evidence: string): string {
  const lines = evidence.split('\n').filter((line) => line.trim() !== '');
  const shown = lines.length > EVIDENCE_LINES ? [lines[0], '...', ...lines.slice(2 - EVIDENCE_LINES)] : lines;
  return [headline, ...shown].join('\n    ');
}
