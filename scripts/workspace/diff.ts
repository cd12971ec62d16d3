import type { Hunk } from '../findings/place.ts';
import { git, gitForPaths } from './git.ts';
import { type DiffHunk, parseDiff } from './parse-diff.ts';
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
  const patches = parseDiff(output.slice(listingEnd + 1));
  const nextHunks = (): DiffHunk[] => patches.next().value?.hunks ?? [];
  const listing = output.slice(0, listingEnd).matchAll(/:[^\0]+ (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g);
  return [...listing].flatMap(([, renamedFrom, status, file = '']) => {
    // A file that became a link, or the reverse, has two patches: a deletion and an addition.
    const hunks = status === 'T' ? [...nextHunks(), ...nextHunks()] : nextHunks();
    const oldFile = renamedFrom ?? file;
    if (renamedFrom && hunks.length === 0) return { file, oldFile, ...NO_LINES };
    return hunks.map(({ oldStart, oldLines, newStart, newLines }) => ({
      file,
      oldFile,
      oldStart,
      oldLines,
      newStart,
      newLines,
    }));
  });
}

function diffCommand(maxBytes: number): string[] {
  return ['-c', `core.bigFileThreshold=${maxBytes}`, 'diff-tree', '-r', '--find-renames'];
}
