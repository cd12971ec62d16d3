import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { forEachRecord, git, gitForPaths, joinRecords, splitRecords, streamGit } from './git.ts';
import type { Repository } from './repository.ts';

export interface Entry {
  mode: string;
  id: string;
  path: string;
}

export const GITLINK_MODE = '160000';

/** Gives `work` an index of its own, so that any number of callers can build trees at once. */
export async function withIndex<T>(repo: Repository, work: (index: string) => Promise<T>): Promise<T> {
  const dir = await mkdtemp(join(repo.gitDir, 'index-'));
  try {
    return await work(join(dir, 'index'));
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

/** Keeps the index's age, by which git knows the files that may have changed in the second when it was written. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000);
  await copyFile(from, to);
  await utimes(to, seconds, seconds);
}

/** Sets entries; one with mode `0` is removed. */
export async function setEntries(
  repo: Repository,
  index: string,
  entries: Entry[],
  encoding?: 'latin1',
): Promise<void> {
  if (entries.length === 0) return;
  const input = joinRecords(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
  // Git must see the files whenever it rewrites an index, or it loses track of edits as old as that index.
  await git(repo, ['update-index', '-z', '--index-info'], { index, input, encoding, workTree: repo.root });
}

export function removal(repo: Repository, path: string): Entry {
  return { mode: '0', id: '0'.repeat(repo.objectFormat === 'sha1' ? 40 : 64), path };
}

export async function writeTree(repo: Repository, index: string): Promise<string> {
  return (await git(repo, ['write-tree', '--missing-ok'], { index })).trim();
}

/** The files, links and submodules of a tree that are wanted. */
export async function listEntries(
  repo: Repository,
  tree: string,
  isWanted: (entry: Entry) => boolean = () => true,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  await forEachRecord(streamGit(repo, ['ls-tree', '-r', '-z', tree]), (record) => {
    const entry = parseEntry(record);
    if (isWanted(entry)) entries.push(entry);
  });
  return entries;
}

/** Every entry of a tree, as it would be in `folder` of another. */
export async function listEntriesBelow(repo: Repository, tree: string, folder: string): Promise<Entry[]> {
  return (await listEntries(repo, tree)).map((entry) => ({ ...entry, path: `${folder}/${entry.path}` }));
}

/** The entries at just these paths. Git reads only the folders that lead to them. */
export async function findEntries(repo: Repository, tree: string, paths: string[]): Promise<Entry[]> {
  const wanted = new Set(paths);
  // On macOS, git would otherwise respell the accents in its arguments.
  const args = ['-c', 'core.precomposeunicode=false', 'ls-tree', '-r', '-z', tree];
  return splitRecords(await gitForPaths(repo, args, paths.toSorted()))
    .map(parseEntry)
    .filter(({ path }) => wanted.has(path));
}

function parseEntry(record: string): Entry {
  const tab = record.indexOf('\t');
  const id = record.slice(record.lastIndexOf(' ', tab) + 1, tab);
  return { mode: record.slice(0, GITLINK_MODE.length), id, path: record.slice(tab + 1) };
}
