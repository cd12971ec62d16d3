import { draftsOfJudged, judgeEach } from '../../findings/judged.ts';
import type { Verdict } from '../../schema/types.ts';
import { assertionResults } from '../criteria.ts';
import { type Flow, observe } from '../flow.ts';
import { independenceOf } from '../preflight.ts';
import { type Reviewed, type Round, review, weighFindings } from '../review.ts';
import type { Frozen, Launched, Pause } from '../steps.ts';
import type { Verified } from '../verify.ts';
import { accountFor, type ReviewCall } from './review-runs.ts';
import type { StageRun } from './state.ts';
import { saveVerdict, type Unbound } from './verdict.ts';

const UNUSABLE = ['review_output', 'review_timeout', 'review_unavailable'] as const;

interface Reviewing {
  run: StageRun;
  round: Round;
  calls: ReviewCall[];
}

export interface ReviewStage {
  review(frozen: Frozen): Flow<Reviewed | null>;
  /** Saves a verdict that had to wait for the commands, since a `repro` runs in the checkout that the guards use. */
  settle(verified: Verified): Flow<void>;
}

/** One attempt's review, with a verdict for every way in which it can end. */
export function reviewStage(run: StageRun, round: Round): ReviewStage {
  const reviewing: Reviewing = { run, round, calls: [] };
  let waiting: Reviewed | null = null;
  return {
    *review(frozen) {
      const reviewed = yield* reviewOrReuse(reviewing, frozen);
      waiting = reviewed?.weighed ? null : reviewed;
      return reviewed;
    },
    *settle({ frozen, weighed }) {
      if (waiting) yield* saveUsable(reviewing, frozen, { ...waiting, weighed });
    },
  };
}

function* reviewOrReuse(reviewing: Reviewing, frozen: Frozen): Flow<Reviewed | null> {
  const { run, round, calls } = reviewing;
  const { previous } = run.stage;
  if (frozen.changes.length === 0 || !run.start.review.stages?.includes('review')) {
    yield* saveVerdict(run, frozen, { stage: 'review', reason: null, skipped: true });
    return null;
  }
  if (previous?.reusable && previous.verdict.candidate_sha === frozen.tree) return yield* reuse(run, frozen, previous);

  const history = {
    brief: run.start.stage.brief,
    base: run.start.base.commit,
    head: frozen.commit,
    previous: isRework(round, frozen) ? round.previous : null,
  };
  const reviewed = yield* observe(review(run, frozen, round, history), {
    *before(step) {
      if (step.kind === 'pause') yield* saveUnusable(reviewing, frozen, step.input);
    },
    after(step, outcome) {
      if (step.kind === 'launch') calls.push({ call: step.input, launched: outcome as Launched });
    },
  });
  if (!reviewed || reviewed.report.findings.some(({ repro }) => repro)) return reviewed;
  const whole = { ...reviewed, weighed: yield* weighFindings(run, frozen, round, reviewed.report) };
  yield* saveUsable(reviewing, frozen, whole);
  return whole;
}

/** Asking again about the same snapshot would only be a second throw of the dice. What blocks is decided anew. */
function* reuse(
  run: StageRun,
  frozen: Frozen,
  { number, verdict }: { number: number; verdict: Verdict },
): Flow<Reviewed> {
  const { summary = '', findings = [], verified, assertions = [] } = verdict.review ?? {};
  const answers = assertions.map(({ criterion, result, evidence }) => ({
    criterion,
    result: result === 'pass' ? result : ('fail' as const),
    evidence,
  }));
  const report = { summary, findings: [], verified, assertions: answers };
  const reviewed = { report, prose: summary, weighed: draftsOfJudged(findings) };
  yield* saveVerdict(run, frozen, {
    ...judged(run, reviewed),
    ...accountFor(number, []),
    review_cost_micros: 0,
    review_settings: verdict.review_settings,
    review_pre_existing: verdict.review_pre_existing,
    independence: verdict.independence,
    reused_from: verdict.reused_from ?? number,
  });
  return reviewed;
}

function* saveUsable(reviewing: Reviewing, frozen: Frozen, reviewed: Required<Reviewed>): Flow<void> {
  const marked = reviewed.weighed.filter(({ pre_existing }) => pre_existing).length;
  yield* saveWithRuns(reviewing, frozen, {
    ...judged(reviewing.run, reviewed),
    ...(isRework(reviewing.round, frozen) && { review_pre_existing: marked }),
  });
}

function* saveUnusable(reviewing: Reviewing, frozen: Frozen, { reason: paused, message, retryAt }: Pause): Flow<void> {
  const reason = UNUSABLE.find((each) => each === paused);
  if (!reason) return;
  const error = reviewing.calls.at(-1)?.launched.modelError ?? {
    kind: 'unavailable',
    status: null,
    retry_after_secs: null,
  };
  const wait = reason === 'review_unavailable' && { retry_at: retryAt, review_model_error: error };
  yield* saveWithRuns(reviewing, frozen, { stage: 'review', reason, message, ...wait });
}

function saveWithRuns({ run, round, calls }: Reviewing, frozen: Frozen, verdict: Unbound): Flow<null> {
  const accounted = { ...verdict, ...accountFor(run.stage.number, calls), independence: independenceOf(run) };
  return saveVerdict(run, frozen, accounted, { first: round.first, folders: calls.map(({ call }) => call.folder) });
}

function judged({ start }: StageRun, { report, weighed }: Required<Reviewed>): Unbound {
  const findings = judgeEach(weighed, start.review.fixLevel, start.ledger);
  const assertions = assertionResults(start.contract.criteria, report.assertions);
  const fails = findings.some(({ failed }) => failed) || assertions.some(({ result }) => result === 'fail');
  return {
    stage: 'review',
    reason: fails ? 'review_findings' : null,
    review: { summary: report.summary, findings, verified: report.verified ?? [], assertions },
  };
}

function isRework({ previous }: Round, { tree }: Frozen): boolean {
  return previous !== null && previous.tree !== tree;
}
