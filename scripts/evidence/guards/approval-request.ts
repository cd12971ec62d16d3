import type { FindingDraft } from '../../findings/finding.ts';
import type { GuardReport } from '../../workflow/facts.ts';
import { diffText } from '../../workspace/diff.ts';
import { redact } from '../redact.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';

type RaisedRequest = GuardReport['matters'][number];

const MAX_DIFF_CHARACTERS = 20_000;

/** Adds the diff of the paths that a person has to look at. */
export async function requestApproval(
  { repository, target }: ScratchCheckout,
  matter: Omit<RaisedRequest, 'diff'>,
  paths: string[],
): Promise<RaisedRequest> {
  const diff = redact(await diffText(repository, target.base, target.candidate, { paths }));
  const rest = diff.length > MAX_DIFF_CHARACTERS ? `\n… and ${diff.length - MAX_DIFF_CHARACTERS} more characters` : '';
  return { ...matter, evidence: redact(matter.evidence), diff: diff.slice(0, MAX_DIFF_CHARACTERS) + rest };
}

/** The same facts as a warning. */
export function warnInstead({ guard, title, file, evidence, diff }: RaisedRequest): FindingDraft {
  return { source: 'guard', guard, severity: 'minor', title, file, trigger: `${evidence}\n\n${diff}`.trim() };
}
