import { redactProse } from '../evidence/redact.ts';
import { draftsOfGate, draftsOfItems, draftsOfReview, draftsOfVerdict } from '../findings/drafts.ts';
import type { FindingDraft } from '../findings/finding.ts';
import { classify, unaccepted } from '../findings/finding.ts';
import { blockingReportIn } from '../schema/blocking-report.ts';
import type { Finding, Ledger, Severity } from '../schema/types.ts';
import { extractJson, withShape } from './reply.ts';

/** The findings of a report file, Failed first. Throws `InvalidReply`. */
export function readReportFile(bytes: Uint8Array, fixLevel: Severity, ledger: Ledger): Finding[] {
  const document = redactProse(extractJson(new TextDecoder().decode(bytes)).value);
  const sorted = blockingReportIn(document);
  if (sorted) {
    // Such a report has decided what blocks, so no level applies to it.
    const { blocking, suggestions = [] } = withShape('blocking-report', sorted);
    const suggested = classify(draftsOfItems(suggestions, 'minor'), fixLevel, ledger);
    return [
      ...unaccepted(draftsOfItems(blocking, 'major'), ledger),
      ...suggested.map((finding) => ({ ...finding, failed: false })),
    ];
  }
  if ('stage' in Object(document)) {
    const { findings = [], review } = withShape('verdict', document);
    const judged = draftsOfVerdict(review?.findings.filter(({ failed }) => failed) ?? []);
    return unaccepted([...findings.filter(({ failed }) => failed), ...judged].map(asReported), ledger);
  }
  if ('probes' in Object(document)) {
    const drafts = draftsOfGate(withShape('gate-result', document).findings, []);
    return unaccepted(
      drafts.map(({ draft }) => asReported(draft)),
      ledger,
    );
  }
  return classify(draftsOfReview(withShape('review-result', document)).map(asReported), fixLevel, ledger);
}

/** A file can claim anything, so nothing in it counts as established by the controller. */
function asReported({ reproduction: _, ...draft }: FindingDraft): FindingDraft {
  return { ...draft, source: 'report' };
}
