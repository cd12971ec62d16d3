import type { FindingDraft } from '../findings/draft.ts';
import { draftsOfReview } from '../findings/from-review.ts';
import { markPreExisting } from '../findings/pre-existing.ts';
import type { Iteration, ReviewResult } from '../schema/types.ts';
import type { History, PreviousReview, Results, ReviewerAssignment } from './assignment.ts';
import { type Flow, perform } from './flow.ts';
import { targetOf } from './freeze.ts';
import { judge, Unusable } from './judge.ts';
import { independenceOf } from './preflight.ts';
import type { Run } from './run.ts';
import type { Frozen } from './steps.ts';

export interface Round {
  /** Names the round's files in the archive. */
  name: string;
  first: boolean;
  /** The last review before this one. */
  previous: PreviousReview | null;
}

/** `weighed` is what `weighFindings` gives, where that is known already. */
export type Reviewed = Results['reviewer'] & { weighed?: FindingDraft[] };

/** One usable review, or null where the change is empty. Without `history` it is blind, and of the whole change. */
export function* review(run: Run, frozen: Frozen, { first }: Round, history?: History): Flow<Reviewed | null> {
  if (frozen.changes.length === 0) return null;
  return yield* judge<ReviewerAssignment, Reviewed>(run, {
    assign: () => ({
      role: 'reviewer',
      target: targetOf(run, frozen),
      first,
      independence: independenceOf(run),
      history,
    }),
    // biome-ignore lint/correctness/useYield: unlike a gate's answer, a review is weighed without a step
    *weigh(reviewed) {
      const unread = reviewed.report.unreviewed ?? [];
      return unread.length > 0 ? new Unusable(`It could not read ${unread.join(', ')}.`) : reviewed;
    },
  });
}

/** Adds what the controller can establish about a reviewer's findings: whether each reproduces, and whether it is old. */
export function* weighFindings(
  run: Run,
  frozen: Frozen,
  { previous }: Round,
  report: ReviewResult,
): Flow<FindingDraft[]> {
  const drafts = yield* reproduce(run, frozen, draftsOfReview(report));
  if (drafts.length === 0 || !previous || previous.tree === frozen.tree) return drafts;
  return markPreExisting(drafts, {
    change: yield* perform('hunks', { from: run.start.base.tree, to: frozen.tree }),
    rework: yield* perform('hunks', { from: previous.tree, to: frozen.tree }),
    anchors: previous.failed,
  });
}

export function fileReview(run: Run, { name }: Round, { report, prose }: Reviewed): Iteration['review'] {
  const [path, prosePath] = [`reviews/${name}.json`, `reviews/${name}.md`];
  run.documents.push(
    { path, schema: 'review-result', content: report },
    { path: prosePath, schema: null, content: prose },
  );
  return { path, prose_path: prosePath, summary: report.summary, independence: independenceOf(run) };
}

function* reproduce(run: Run, frozen: Frozen, drafts: FindingDraft[]): Flow<FindingDraft[]> {
  const repros = [...new Set(drafts.flatMap(({ repro }) => repro ?? []))];
  if (repros.length === 0) return drafts;
  const target = targetOf(run, frozen);
  const commands = repros.map((command) => ({ command, files: null }));
  const onCandidate = yield* perform('rerun', { target, tree: target.candidate, commands });
  const onBase = yield* perform('rerun', { target, tree: target.base, commands });
  return drafts.map((draft) => {
    const index = draft.repro === undefined ? -1 : repros.indexOf(draft.repro);
    const [candidate, base] = [onCandidate[index]?.result, onBase[index]?.result];
    return candidate && base ? { ...draft, reproduction: { candidate, base } } : draft;
  });
}
