import type { Problem } from '../problems.ts';
import type { AttemptRecord, Verdict } from '../types.ts';

const OF_A_REVIEW = ['review_session_ids', 'review_cost_micros', 'review_settings', 'runs'] as const;

export function* verdictProblems(verdict: Verdict): Iterable<Problem> {
  const { stage, passed, reason, review, findings = [], checks = [] } = verdict;
  yield* outcomeProblems(
    verdict,
    [...findings, ...(review?.findings ?? [])],
    [...checks, ...(review?.assertions ?? [])],
  );
  if (verdict.review_model_error && reason !== 'review_unavailable')
    yield { path: '$.review_model_error', message: 'belongs only to the reason review_unavailable' };
  if (stage !== 'review' || verdict.skipped) return;
  if (passed && !review) yield { path: '$.review', message: 'is required where a review passed' };
  for (const key of OF_A_REVIEW) {
    if (verdict[key] === undefined) yield { path: `$.${key}`, message: "is required in a review's verdict" };
  }
}

export function attemptProblems(attempt: AttemptRecord): Iterable<Problem> {
  return outcomeProblems(attempt, attempt.findings, attempt.criteria);
}

function* outcomeProblems(
  { passed, reason }: Pick<Verdict, 'passed' | 'reason'>,
  findings: { failed: boolean }[],
  checks: { result: string }[],
): Iterable<Problem> {
  if (passed !== (reason === null)) yield { path: '$.reason', message: 'must be null exactly where passed is true' };
  if (passed && (findings.some(({ failed }) => failed) || checks.some(({ result }) => result === 'fail')))
    yield { path: '$.passed', message: 'must be false beside a Failed finding or a red check' };
}
