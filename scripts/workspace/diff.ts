import type { Hunk } from '../findings/place.ts';
import { git, gitForPaths } from './git.ts';
import type { Repository } from './repository.ts';

/** A larger file is named in a diff, as a binary one is. */
const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_HUNKED_BYTES = 16 * 1024 * 1024;
const DEFAULT_CONTEXT = 3;
const NO_LINES = { oldStart: 0, oldLines: 0, newStart: 0, newLines: 0 };

export async function diffText(
  repo: Repository,
  from: string,
  to: string,
  { paths, context = DEFAULT_CONTEXT }: { paths?: string[]; context?: number } = {},
): Promise<string> {
  const args = [...diffCommand(MAX_INLINE_BYTES), `--unified=${context}`, from, to];
  return paths ? gitForPaths(repo, args, paths) : git(repo, args);
}

/** Hunks without context, following renames. A pure rename gives one hunk of all zeros. */
export async function diffHunks(repo: Repository, from: string, to: string): Promise<Hunk[]> {
  const output = await git(repo, [...diffCommand(MAX_HUNKED_BYTES), '--raw', '-z', '--unified=0', from, to]);
  // Names come from the raw listing before the patch, where git does not quote them.
  const listingEnd = output.indexOf('\0\0') + 1;
  const patches = output.slice(listingEnd + 1).split(/^(?<![^\n])diff --git /m);
  const listing = output.slice(0, listingEnd).matchAll(/:[^\0]+ (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g);
  let next = 1;
  return [...listing].flatMap(([, renamedFrom, status, file = '']) => {
    // A file that became a link, or the reverse, has two patches: a deletion and an addition.
    const count = status === 'T' ? 2 : 1;
    const ranges = patches.slice(next, next + count).flatMap(parseRanges);
    next += count;
    if (renamedFrom && ranges.length === 0) ranges.push(NO_LINES);
    return ranges.map((range) => ({ file, oldFile: renamedFrom ?? file, ...range }));
  });
}

function diffCommand(maxBytes: number): string[] {
  return ['-c', `core.bigFileThreshold=${maxBytes}`, 'diff-tree', '-r', '--find-renames'];
}

function parseRanges(patch: string): Omit<Hunk, 'file' | 'oldFile'>[] {
  return [...patch.matchAll(/\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g)].map((match) => ({
    oldStart: Number(match[1]),
    oldLines: Number(match[2] ?? 1),
    newStart: Number(match[3]),
    newLines: Number(match[4] ?? 1),
  }));
}
