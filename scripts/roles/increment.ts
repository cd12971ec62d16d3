import type { Hunk } from '../findings/place.ts';
import type { Target } from '../workflow/facts.ts';
import { diffHunks, diffText } from '../workspace/diff.ts';
import { type DiffHunk, parseDiff } from '../workspace/parse-diff.ts';
import type { Repository } from '../workspace/repository.ts';
import { changedFiles } from '../workspace/trees.ts';

type Range = [first: number, last: number];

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

/**
 * Keeps the hunks of one file's diff that hold lines which are new both since the base (`change`) and since the
 * previous review (`rework`). Lines that came from merging the target branch are in only one of the two lists.
 */
function selectIncrement(diff: string, change: Hunk[], rework: Hunk[]): string {
  const fresh = change.flatMap((own) => rework.flatMap((recent) => overlap(rangeOf(own), rangeOf(recent))));
  let selected = '';
  for (const { header, hunks } of parseDiff(diff)) {
    const kept = hunks.filter((hunk) => fresh.some((range) => overlap(range, shownBy(hunk)).length > 0));
    // A binary file, a rename or a change of mode has no hunks to choose from, so it is always kept.
    if (kept.length > 0 || hunks.length === 0) selected += header + kept.map(({ text }) => text).join('');
  }
  return selected;
}

/** A deletion has no new lines, so it is placed half-way between its two neighbours. */
function rangeOf({ newStart, newLines }: Hunk): Range {
  return newLines === 0 ? [newStart + 0.5, newStart + 0.5] : [newStart, newStart + newLines - 1];
}

/** The lines that a hunk shows, widened by half a line to take in a deletion at either edge. */
function shownBy({ newStart, newLines }: DiffHunk): Range {
  return [newStart - 0.5, newStart + Math.max(newLines, 1) - 0.5];
}

function overlap(a: Range, b: Range): Range[] {
  const [first, last] = [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  return first <= last ? [[first, last]] : [];
}
