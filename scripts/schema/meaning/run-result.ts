import type { Problem } from '../problems.ts';
import type { RunResult } from '../types.ts';

export function* runProblems(run: RunResult): Iterable<Problem> {
  if ((run.blind_mode === 'relaxed') !== (run.relaxation !== null)) {
    yield { path: '$.relaxation', message: 'must be set exactly when blind_mode is "relaxed"' };
  }
  for (const [index, { iteration, failed, warnings, findings }] of run.iterations.entries()) {
    if (iteration !== index + 1) yield { path: `$.iterations[${index}].iteration`, message: `must be ${index + 1}` };
    if (failed !== findings.filter((finding) => finding.failed).length || failed + warnings !== findings.length) {
      yield { path: `$.iterations[${index}].failed`, message: 'must, with warnings, count the findings' };
    }
  }
  if (run.exit_reason === 'goal_met') yield* successProblems(run);
  else if (run.prd !== null) yield { path: '$.prd', message: 'must be null unless the goal was met' };
}

function* successProblems({ iterations, criteria, matters, changed_files, snapshot }: RunResult): Iterable<Problem> {
  const last = iterations.at(-1);
  const judged = changed_files.length > 0;
  const needs: [boolean, string][] = [
    [last?.failed === 0 && last.verdict.startsWith('pass'), 'a last iteration that passed'],
    [last?.snapshot === snapshot, 'a verdict on the last snapshot'],
    [!judged || (Boolean(last?.review) && last?.gate?.gate === 'hold'), 'a review and a gate that held'],
    [
      criteria.every(({ result, kind }) => result === 'pass' || kind === 'manual' || (!judged && kind === 'assertion')),
      'every criterion to pass',
    ],
    [matters.every(({ decision }) => decision === 'approved'), 'every matter for a person to be approved'],
  ];
  for (const [met, need] of needs) {
    if (!met) yield { path: '$.exit_reason', message: `"goal_met" needs ${need}` };
  }
}
