import type { FileChange } from '../workflow/facts.ts';
import { git, gitForPaths, gitOnce, splitRecords } from './git.ts';
import { type Entry, findEntries, removal, setEntries, withIndex, writeTree } from './index-file.ts';
import type { Repository } from './repository.ts';

const STATUSES: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' };

/** A rename counts as one file deleted and one added. */
export async function changedFiles(repo: Repository, from: string, to: string): Promise<FileChange[]> {
  const output = await gitOnce(repo, [from, to], ['diff-tree', '-r', '-z', '--name-status', '--no-renames', from, to]);
  return [...output.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, letter = '', path = '']) => ({
    path,
    status: STATUSES[letter] ?? 'modified',
  }));
}

export async function changedPaths(repo: Repository, from: string, to: string): Promise<string[]> {
  return from === to ? [] : (await changedFiles(repo, from, to)).map(({ path }) => path);
}

export async function emptyTree(repo: Repository): Promise<string> {
  return (await git(repo, ['mktree'])).trim();
}

/** Every file of the tree, or only those at or below `paths`. */
export async function listFiles(repo: Repository, tree: string, paths?: string[]): Promise<string[]> {
  const args = ['ls-tree', '-r', '-z', '--name-only', tree];
  return splitRecords(await (paths ? gitForPaths(repo, args, paths) : gitOnce(repo, [tree], args)));
}

/** Null where the tree has no such file. */
export async function readTreeFile(repo: Repository, treeOrCommit: string, path: string): Promise<string | null> {
  if (/^\.{0,2}\//.test(path)) return path.startsWith('./') ? readTreeFile(repo, treeOrCommit, path.slice(2)) : null;
  if (path.includes('\n')) return git(repo, ['cat-file', 'blob', `${treeOrCommit}:${path}`]).catch(() => null);
  const output = await gitOnce(repo, [treeOrCommit], ['cat-file', '--batch'], `${treeOrCommit}:${path}\n`);
  const header = /^\w+ blob \d+\n/.exec(output)?.[0];
  return header ? output.slice(header.length, -1) : null;
}

/** `onto`, with `paths` as they are in `from`: removed where `from` lacks them or is null. */
export async function overlayTree(
  repo: Repository,
  onto: string,
  from: string | null,
  paths: string[],
): Promise<string> {
  if (paths.length === 0) return onto;
  const entries = from === null ? [] : await findEntries(repo, from, paths);
  return editTree(repo, onto, [...paths.map((path) => removal(repo, path)), ...entries]);
}

/** `tree`, with other texts in these files. Links, and paths that the tree lacks, are left as they are. */
export async function rewriteFiles(
  repo: Repository,
  tree: string,
  paths: string[],
  textOf: (path: string) => string | Promise<string>,
): Promise<string> {
  if (paths.length === 0) return tree;
  const entries = (await findEntries(repo, tree, paths)).filter(({ mode }) => mode.startsWith('100'));
  const ids = new Map<string, string>();
  for (const entry of entries) {
    const input = await textOf(entry.path);
    entry.id = ids.get(input) ?? (await git(repo, ['hash-object', '-w', '--stdin'], { input })).trim();
    ids.set(input, entry.id);
  }
  return editTree(repo, tree, entries);
}

export function editTree(repo: Repository, tree: string, entries: Entry[]): Promise<string> {
  return withIndex(repo, async (index) => {
    await git(repo, ['read-tree', tree], { index });
    await setEntries(repo, index, entries);
    return writeTree(repo, index);
  });
}

/** Whether the tree and everything in it can still be read. */
export function hasTree(repo: Repository, tree: string): Promise<boolean> {
  return git(repo, ['rev-list', '--objects', '--quiet', `${tree}^{tree}`]).then(
    () => true,
    () => false,
  );
}
