import type { PreviousReview } from '../workflow/assignment.ts';
import type { Target } from '../workflow/facts.ts';
import { diffText } from '../workspace/diff.ts';
import type { Repository } from '../workspace/repository.ts';
import { changedFiles } from '../workspace/trees.ts';

/**
 * The diff since the previous review. For a file that a merge or a rebase has changed too, that would show others' lines,
 * so the change's whole diff of that file stands in.
 */
export async function incrementText(
  repository: Repository,
  { base, candidate }: Target,
  previous: Pick<PreviousReview, 'base' | 'tree'>,
): Promise<string> {
  if (previous.base === base) return diffText(repository, previous.tree, candidate);
  const merged = new Set((await changedFiles(repository, previous.base, base)).map(({ path }) => path));
  const reworked = (await changedFiles(repository, previous.tree, candidate)).map(({ path }) => path);
  const diffs = await Promise.all([
    diffText(repository, previous.tree, candidate, { paths: reworked.filter((path) => !merged.has(path)) }),
    diffText(repository, base, candidate, { paths: reworked.filter((path) => merged.has(path)) }),
  ]);
  return diffs.join('');
}
