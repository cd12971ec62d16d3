import { diffText } from '../../workspace/diff.ts';
import type { GuardReport } from '../facts.ts';
import type { Lab } from '../lab.ts';
import { redact } from '../redact.ts';

type RaisedMatter = GuardReport['matters'][number];

const MAX_DIFF_CHARACTERS = 20_000;

/** Adds the diff of the paths that a person has to look at. */
export async function raiseMatter(
  { repository, target }: Lab,
  matter: Omit<RaisedMatter, 'diff'>,
  paths: string[],
): Promise<RaisedMatter> {
  const diff = redact(await diffText(repository, target.base, target.candidate, { paths }));
  const rest = diff.length > MAX_DIFF_CHARACTERS ? `\n… and ${diff.length - MAX_DIFF_CHARACTERS} more characters` : '';
  return { ...matter, evidence: redact(matter.evidence), diff: diff.slice(0, MAX_DIFF_CHARACTERS) + rest };
}
