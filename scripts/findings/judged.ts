import type { Finding, JudgedFinding, JudgedReview, Ledger, Severity } from '../schema/types.ts';
import { classify } from './classify.ts';
import type { FindingDraft } from './draft.ts';

/** A reviewer's findings as a verdict keeps them: in its order and its words, each with the controller's marks. */
export function judgeEach(drafts: FindingDraft[], fixLevel: Severity, ledger: Ledger): JudgedFinding[] {
  return drafts
    .flatMap((draft) => classify([draft], fixLevel, ledger))
    .map(({ source: _, title, ...finding }) => ({ summary: title, ...finding }));
}

/** What was established about each finding, without whether it blocks, which a later acceptance may change. */
export function draftsOfJudged(findings: JudgedFinding[]): FindingDraft[] {
  return findings.map(({ summary, slug: _, failed: __, accepted: ___, ...finding }) => ({
    source: 'review',
    title: summary,
    ...finding,
  }));
}

/** What failed a review at that round's own level, and has not been accepted since. */
export function stillFailing({ findings }: Pick<JudgedReview, 'findings'>, ledger: Ledger): Finding[] {
  return draftsOfJudged(findings.filter(({ failed }) => failed)).flatMap((draft) => unaccepted([draft], ledger));
}

/** Findings that are known to block, whatever their level, less those that the user has accepted. */
export function unaccepted(drafts: FindingDraft[], ledger: Ledger): Finding[] {
  return classify(drafts, 'minor', ledger).filter(({ failed }) => failed);
}
