import { asVerdictFindings } from '../../findings/drafts.ts';
import { isAssertion } from '../../findings/finding.ts';
import { isFromCommands } from '../../findings/life-cycle.ts';
import type { Finding, ReviewRun, Verdict } from '../../schema/types.ts';
import type { Called } from '../call.ts';
import { assertionResults } from '../criteria.ts';
import { independenceOf, type JudgeSession, TRIES } from '../judge.ts';
import { isRework, type Reviewed, type ReviewTerms } from '../phases/review.ts';
import type { Launched, Pause } from '../steps.ts';

/** A verdict before it is tied to its snapshot. */
export type Unbound = Omit<Verdict, 'sha' | 'main_sha' | 'candidate_sha' | 'profile' | 'passed'>;

const UNUSABLE = ['review_output', 'review_timeout', 'review_unavailable'] as const;
/** A call that ended so is made again, and spends no try. */
const REPEATED: Launched['status'][] = ['interrupted', 'unavailable', 'setup', 'leaked'];

/** The verdict of a usable review. `blocking` are the round's Failed findings, among them those that it left open. */
export function usableVerdict(attempt: number, terms: ReviewTerms, reviewed: Reviewed, blocking: Finding[]): Unbound {
  const { review, ledger, contract } = terms.start;
  const { answer, drafts = [], reused } = reviewed;
  const findings = asVerdictFindings(drafts, review.fixLevel, ledger);
  const assertions = assertionResults(contract.criteria, answer.report.assertions);
  const isListed = (finding: Finding): boolean =>
    findings.some(({ slug, failed }) => failed && slug === finding.slug) ||
    (isAssertion(finding) &&
      assertions.some(({ criterion, result }) => criterion === finding.title && result === 'fail'));
  const stillOpen = blocking.filter((finding) => !isFromCommands(finding) && !isListed(finding));
  const fails =
    stillOpen.length > 0 || findings.some(({ failed }) => failed) || assertions.some(({ result }) => result === 'fail');
  const earlier = reused?.reusable;
  return {
    stage: 'review',
    reason: fails ? 'review_findings' : null,
    review: { summary: answer.report.summary, findings, verified: answer.report.verified ?? [], assertions },
    ...(stillOpen.length > 0 && { findings: stillOpen }),
    ...(isRework(terms) && { review_pre_existing: drafts.filter(({ pre_existing }) => pre_existing).length }),
    ...accountFor(attempt, reviewed.calls),
    independence: independenceOf(reviewed),
    ...(earlier && {
      review_cost_micros: reviewed.calls.length > 0 ? null : 0,
      review_settings: earlier.review_settings,
      review_pre_existing: earlier.review_pre_existing,
      independence: earlier.independence,
      reused_from: earlier.reused_from ?? reused.number,
    }),
  };
}

/** The verdict that a pause amounts to, where it is for want of a usable review. */
export function unusableVerdict(attempt: number, pause: Pause, session: JudgeSession): Unbound | null {
  const reason = UNUSABLE.find((each) => each === pause.reason);
  if (!reason) return null;
  const error = session.calls.at(-1)?.launched.modelError ?? {
    kind: 'unavailable',
    status: null,
    retry_after_secs: null,
  };
  return {
    stage: 'review',
    reason,
    message: pause.message,
    ...(reason === 'review_unavailable' && { retry_at: pause.retryAt, review_model_error: error }),
    ...accountFor(attempt, session.calls),
    independence: independenceOf(session),
  };
}

/** Names an attempt's reviewer calls `<attempt>-review-<run>-<k>`: the try, and the smallest k still free for it. */
function accountFor(
  attempt: number,
  calls: Called[],
): Required<Pick<Verdict, 'runs' | 'review_session_ids' | 'review_cost_micros'>> {
  const runs: ReviewRun[] = [];
  let tries = 0;
  for (const [index, { call, launched }] of calls.entries()) {
    const run = (tries % TRIES) + 1;
    const session_id = `${attempt}-review-${run}-${runs.filter((each) => each.run === run).length + 1}`;
    runs.push({
      run,
      session_id,
      started_at: call.at ?? launched.at,
      ended_at: launched.at,
      metrics: metricsOf(launched),
    });
    if (!REPEATED.includes(launched.status) && !calls[index + 1]?.call.retry) tries++;
  }
  const costs = calls.flatMap(({ launched }) => launched.costMicros ?? []);
  return {
    review_session_ids: runs.map(({ session_id }) => session_id),
    review_cost_micros: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
    runs,
  };
}

function metricsOf({ status, costMicros, model, session, tokens }: Launched): ReviewRun['metrics'] {
  return {
    status,
    cost_micros: costMicros ?? null,
    ...(model && { model }),
    ...(session && { agent_session: session }),
    ...(tokens && { input_tokens: tokens.input, output_tokens: tokens.output }),
  };
}
