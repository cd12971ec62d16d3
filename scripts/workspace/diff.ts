import { text } from 'node:stream/consumers';
import type { Hunk } from '../findings/place.ts';
import { git, gitForPaths, streamGit, streamGitForPaths } from './git.ts';
import { parseDiff, pathsOf } from './parse-diff.ts';
import type { Repository } from './repository.ts';

interface DiffOptions {
  paths?: string[];
  context?: number;
  maxBytes?: number;
}

/** A larger file is named in a diff, as a binary one is. */
const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_HUNKED_BYTES = 16 * 1024 * 1024;
const DEFAULT_CONTEXT = 3;
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|pl|lua|r|sh|bash|zsh|ps1|go|rs|java|kts?|scala|swift|cs|[ch](?:pp|c|h)?|dart|exs?|sql|html?|s?css|json|ya?ml|toml|xml|ini|env|md)$/i;
const BLOB_IDS = /^index (\w+)\.\.(\w+).*\nBinary files /m;
const NO_LINES = { oldStart: 0, oldLines: 0, newStart: 0, newLines: 0 };

export function diffText(repo: Repository, from: string, to: string, options?: DiffOptions): Promise<string> {
  return text(streamDiff(repo, from, to, options));
}

/** The diff in pieces, so that a large one is never in memory at once. No file's patch is split between two. */
export async function* streamDiff(
  repo: Repository,
  from: string,
  to: string,
  { paths, context = DEFAULT_CONTEXT, maxBytes = MAX_INLINE_BYTES }: DiffOptions = {},
): AsyncIterable<string> {
  const args = [...diffCommand(maxBytes), `--unified=${context}`, from, to];
  let unfinished = '';
  for await (const chunk of paths ? streamGitForPaths(repo, args, paths) : streamGit(repo, args)) {
    const lastStart = chunk.lastIndexOf('\ndiff --git ') + 1;
    if (lastStart > 0) yield revealSource(repo, unfinished + chunk.slice(0, lastStart), args, maxBytes);
    unfinished = lastStart > 0 ? chunk.slice(lastStart) : unfinished + chunk;
  }
  yield revealSource(repo, unfinished, args, maxBytes);
}

/** Hunks without context, following renames. A pure rename gives one hunk of all zeros. */
export async function diffHunks(repo: Repository, from: string, to: string): Promise<Hunk[]> {
  const patches: (typeof NO_LINES)[][] = [];
  for await (const piece of streamDiff(repo, from, to, { context: 0, maxBytes: MAX_HUNKED_BYTES })) {
    for (const { hunks } of parseDiff(piece)) patches.push(hunks.map(({ text: _, ...lines }) => lines));
  }
  const remaining = patches.values();
  const nextHunks = () => remaining.next().value ?? [];
  // Names come from the raw listing, where git does not quote them.
  const listing = await git(repo, [...diffCommand(MAX_HUNKED_BYTES), '--raw', '-z', from, to]);
  const files = [...listing.matchAll(/:[^\0]+ (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g)];
  return files.flatMap(([, renamedFrom, status, file = '']) => {
    // A file that became a link, or the reverse, has two patches: a deletion and an addition.
    const hunks = status === 'T' ? [...nextHunks(), ...nextHunks()] : nextHunks();
    const oldFile = renamedFrom ?? file;
    if (renamedFrom && hunks.length === 0) return { file, oldFile, ...NO_LINES };
    return hunks.map((lines) => ({ file, oldFile, ...lines }));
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
