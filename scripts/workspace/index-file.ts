import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { git, joinRecords, splitRecords } from './git.ts';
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

/** Every file, link and submodule of a tree, with `prefix` before each path. */
export async function listEntries(repo: Repository, tree: string, prefix = ''): Promise<Entry[]> {
  return splitRecords(await git(repo, ['ls-tree', '-r', '-z', tree])).map((record) => {
    const tab = record.indexOf('\t');
    const id = record.slice(record.lastIndexOf(' ', tab) + 1, tab);
    return { mode: record.slice(0, GITLINK_MODE.length), id, path: prefix + record.slice(tab + 1) };
  });
}
