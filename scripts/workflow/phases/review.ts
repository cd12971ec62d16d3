import { draftsOfReview, draftsOfVerdict } from '../../findings/drafts.ts';
import type { FindingDraft } from '../../findings/finding.ts';
import { isFromModel, needsRecheck } from '../../findings/life-cycle.ts';
import { markPreExisting } from '../../findings/pre-existing.ts';
import type { Closure, Finding, ReviewResult, Verdict } from '../../schema/types.ts';
import type { Results, ReviewerAssignment } from '../assignment.ts';
import { type Flow, perform, together } from '../flow.ts';
import { askJudge, type JudgeSession, type Question, Unusable } from '../judge.ts';
import { type Run, targetOf } from '../run.ts';
import type { EarlierReview, RunStart } from '../start.ts';
import type { Frozen } from '../steps.ts';
import { reproduce } from './replay.ts';

/** What a round's reviewers work from. */
export interface ReviewTerms {
  start: RunStart;
  frozen: Frozen;
  relaxation: Run['relaxation'];
  /** Whether it is the task's first review. */
  first: boolean;
  previous: EarlierReview | null;
  /** The Failed findings that were open when the round began, less those accepted since. */
  open: Finding[];
}

export type Reviewed = JudgeSession & {
  answer: Results['reviewer'];
  /** Its findings with what the controller established about each, once that is known. */
  drafts?: FindingDraft[];
  /** The earlier review of the same snapshot that this one is. */
  reused?: EarlierReview;
};

type PauseHook = Question<ReviewerAssignment, unknown>['beforePause'];

/** One usable review from each reviewer, united. Null where the plan has none, or the change is empty. */
export function* review(terms: ReviewTerms, beforePause: PauseHook): Flow<Reviewed | null> {
  const { start, frozen, previous, first, open } = terms;
  if (!start.plan.review || frozen.changes.length === 0) return null;
  // Asking again about the same snapshot would only be a second throw of the dice.
  if (previous?.reusable && previous.tree === frozen.tree) return reuse(previous, previous.reusable);

  const seesFindings = isRework(terms);
  const history = {
    brief: start.brief,
    base: start.base.commit,
    head: frozen.commit,
    previous: seesFindings && previous ? { ...previous, failed: open.filter(isFromModel) } : null,
  };
  const assignment = {
    ...{ purpose: 'review' as const, first, toRecheck: seesFindings ? toRecheck(terms) : [] },
    ...(start.plan.review === 'informed' && { history }),
  };
  return unite(
    yield* together(start.review.reviewers.map((_, seat) => askReviewer(terms, { ...assignment, seat }, beforePause))),
  );
}

/** Asks a reviewer of its own which of the findings without a command are gone. Null where there is nothing to ask. */
export function* recheck(terms: ReviewTerms): Flow<Reviewed | null> {
  const findings = toRecheck(terms);
  if (!terms.start.plan.review || findings.length === 0 || isRework(terms)) return null;
  return yield* askReviewer(terms, { purpose: 'recheck', seat: 0, first: false, toRecheck: findings });
}

/** Whether the reviewer sees the earlier findings and only what is new, and so answers for those findings itself. */
export function isRework({ start, frozen, previous }: ReviewTerms): boolean {
  return (
    start.plan.review === 'informed' && frozen.changes.length > 0 && previous !== null && previous.tree !== frozen.tree
  );
}

/** Adds what the controller can establish about a reviewer's findings: whether each reproduces, and whether it is old. */
export function* establish(
  { start, frozen, previous, open }: ReviewTerms,
  reviewed: Reviewed | null,
): Flow<FindingDraft[]> {
  if (!reviewed || reviewed.drafts) return reviewed?.drafts ?? [];
  const drafts = yield* reproduce(targetOf(start, frozen), draftsOfReview(reviewed.answer.report));
  if (drafts.length === 0 || !previous || previous.tree === frozen.tree) return drafts;
  return markPreExisting(drafts, {
    change: yield* perform('hunks', { from: start.base.tree, to: frozen.tree }),
    reviewed: yield* perform('hunks', { from: previous.base, to: previous.tree }),
    rework: yield* perform('hunks', { from: previous.tree, to: frozen.tree }),
    anchors: open,
  });
}

/** The answers for the findings that were to be rechecked. One that was left out is neither gone nor seen. */
export function readRecheck(
  terms: ReviewTerms,
  report: ReviewResult | undefined,
): { gone: Map<string, Closure>; seen: Finding[] } {
  const [gone, seen] = [new Map<string, Closure>(), [] as Finding[]];
  for (const finding of toRecheck(terms)) {
    const answers = (report?.assertions ?? []).filter(({ criterion }) => criterion === finding.slug);
    if (answers.some(({ result }) => result === 'fail')) seen.push(finding);
    else if (answers[0]) gone.set(finding.slug, { by: 'recheck', evidence: answers[0].evidence });
  }
  return { gone, seen };
}

function toRecheck({ open, frozen }: ReviewTerms): Finding[] {
  return open.filter((finding) => needsRecheck(finding, frozen.tree));
}

/** A review that left a file unread is done again, and what it did find is kept. */
function askReviewer(
  { start, frozen, relaxation }: ReviewTerms,
  assignment: Pick<ReviewerAssignment, 'purpose' | 'seat' | 'first' | 'toRecheck' | 'history'>,
  beforePause?: PauseHook,
): Flow<Reviewed> {
  const incomplete: ReviewResult[] = [];
  return askJudge<ReviewerAssignment, Results['reviewer']>({
    assignment: { role: 'reviewer', target: targetOf(start, frozen), ...assignment },
    relaxation,
    beforePause,
    *assess(result) {
      const { report } = result;
      if (report.unreviewed?.length) {
        incomplete.push(report);
        return new Unusable(`It could not read ${report.unreviewed.join(', ')}.`);
      }
      if (incomplete.length === 0) return result;
      const findings = [report, ...incomplete].flatMap((each) => each.findings);
      const failed = incomplete.flatMap((each) => each.assertions ?? []).filter((each) => each.result === 'fail');
      return { ...result, report: { ...report, findings, assertions: [...(report.assertions ?? []), ...failed] } };
    },
  });
}

/** Any one reviewer's finding counts, and so does any one's `fail` for an assertion. */
function unite(reviews: Reviewed[]): Reviewed {
  if (reviews.length === 1) return reviews[0] as Reviewed;
  const reports = reviews.map(({ answer }) => answer.report);
  const each = (texts: string[], joint: string): string =>
    texts.map((text, seat) => `Reviewer ${seat + 1}: ${text}`).join(joint);
  const report = {
    summary: each(
      reports.map(({ summary }) => summary),
      ' ',
    ),
    findings: reports.flatMap(({ findings }) => findings),
    verified: reports.flatMap(({ verified }) => verified ?? []),
    assertions: reports.flatMap(({ assertions }) => assertions ?? []),
  };
  return {
    answer: {
      report,
      prose: each(
        reviews.map(({ answer }) => answer.prose),
        '\n\n',
      ),
    },
    calls: reviews.flatMap(({ calls }) => calls),
    notes: reviews.flatMap(({ notes }) => notes),
    relaxation: reviews.find(({ relaxation }) => relaxation)?.relaxation ?? null,
  };
}

/** What blocks is decided anew, since the user may have accepted something. */
function reuse(reused: EarlierReview, verdict: Verdict): Reviewed {
  const { summary = '', findings = [], verified, assertions = [] } = verdict.review ?? {};
  const answers = assertions.map(({ criterion, result, evidence }) => ({
    criterion,
    result: result === 'pass' ? result : ('fail' as const),
    evidence,
  }));
  const answer = { report: { summary, findings: [], verified, assertions: answers }, prose: summary };
  return { answer, drafts: draftsOfVerdict(findings), reused, calls: [], notes: [], relaxation: null };
}
