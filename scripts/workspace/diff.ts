import { readFileSync } from 'node:fs';
import type { Hunk } from '../findings/place.ts';
import { git, gitForPaths } from './git.ts';
import { withIndex } from './index-file.ts';
import { type DiffHunk, parseDiff, pathsOf } from './parse-diff.ts';
import type { Repository } from './repository.ts';

/** A larger file is named in a diff, as a binary one is. */
const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_HUNKED_BYTES = 16 * 1024 * 1024;
const DEFAULT_CONTEXT = 3;
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|pl|lua|r|sh|bash|zsh|ps1|go|rs|java|kts?|scala|swift|cs|[ch](?:pp|c|h)?|dart|exs?|sql|html?|s?css|json|ya?ml|toml|xml|ini|env|md)$/i;
const BLOB_IDS = /^index (\w+)\.\.(\w+).*\nBinary files /m;
const NO_LINES = { oldStart: 0, oldLines: 0, newStart: 0, newLines: 0 };

export async function diffText(
  repo: Repository,
  from: string,
  to: string,
  { paths, context = DEFAULT_CONTEXT }: { paths?: string[]; context?: number } = {},
): Promise<string> {
  const args = [...diffCommand(MAX_INLINE_BYTES), `--unified=${context}`, from, to];
  const diff = await (paths ? gitForPaths(repo, args, paths) : readWholeDiff(repo, args));
  return revealSource(repo, diff, args, MAX_INLINE_BYTES);
}

/** Hunks without context, following renames. A pure rename gives one hunk of all zeros. */
export async function diffHunks(repo: Repository, from: string, to: string): Promise<Hunk[]> {
  const args = [...diffCommand(MAX_HUNKED_BYTES), '--unified=0', from, to];
  const output = await readWholeDiff(repo, [...args, '--raw', '-z']);
  // Names come from the raw listing before the patch, where git does not quote them.
  const listingEnd = output.indexOf('\0\0') + 1;
  const patches = parseDiff(await revealSource(repo, output.slice(listingEnd + 1), args, MAX_HUNKED_BYTES));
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

/** Through a temporary file, since reading a pipe leaves several copies of a large diff in memory. */
function readWholeDiff(repo: Repository, args: string[]): Promise<string> {
  return withIndex(repo, async (file) => {
    await git(repo, [...args, `--output=${file}`]);
    return readFileSync(file, 'utf8');
  });
}

/** One NUL byte makes git call a file binary, though it still runs. A source file's lines are put back in the diff. */
async function revealSource(repo: Repository, diff: string, args: string[], maxBytes: number): Promise<string> {
  if (!diff.includes('\nBinary files ')) return diff;
  let revealed = diff;
  for (const patch of parseDiff(diff)) {
    const [, oldId, newId] = BLOB_IDS.exec(patch.header) ?? [];
    const paths = oldId ? Object.values(pathsOf(patch)) : [];
    if (!paths.some((path) => SOURCE_FILE.test(path))) continue;
    const sizes = await git(repo, ['cat-file', '--batch-check=%(objectsize)'], { input: `${oldId}\n${newId}\n` });
    if (sizes.split('\n').some((size) => Number(size) > maxBytes)) continue;
    const asText = [...parseDiff(await gitForPaths(repo, [...args, '--text'], paths))];
    const same = asText.find(({ header }) => header.includes(`\nindex ${oldId}..${newId}`)) ?? patch;
    revealed = revealed.replace(patch.header, () => same.text);
  }
  return revealed;
}

function diffCommand(maxBytes: number): string[] {
  return ['-c', `core.bigFileThreshold=${maxBytes}`, 'diff-tree', '-r', '--find-renames'];
}
