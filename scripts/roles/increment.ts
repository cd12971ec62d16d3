import { selectIncrement } from '../findings/increment.ts';
import type { Hunk } from '../findings/place.ts';
import type { Target } from '../workflow/facts.ts';
import { diffHunks, diffText } from '../workspace/diff.ts';
import type { Repository } from '../workspace/repository.ts';
import { changedFiles } from '../workspace/trees.ts';

/** The change's own diff, cut down to the hunks that were reworked since the tree `previous`. */
export async function incrementText(repository: Repository, target: Target, previous: string): Promise<string> {
  const { base, candidate } = target;
  const [change, rework, changed, reworked] = await Promise.all([
    diffHunks(repository, base, candidate),
    diffHunks(repository, previous, candidate),
    changedFiles(repository, base, candidate),
    changedFiles(repository, previous, candidate),
  ]);
  const touched = new Set(reworked.map(({ path }) => path));
  const renamed = new Set(change.filter(({ file, oldFile }) => file !== oldFile).map(({ oldFile }) => oldFile));
  let text = '';
  for (const { path, status } of changed) {
    if (!touched.has(path) || renamed.has(path)) continue;
    const inFile = (hunks: Hunk[]): Hunk[] => hunks.filter(({ file }) => file === path);
    const own = inFile(change);
    const diff = await diffText(repository, base, candidate, { paths: [own[0]?.oldFile ?? path, path] });
    text += status === 'deleted' ? diff : selectIncrement(diff, own, inFile(rework));
  }
  return text;
}
