import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../workflow/facts.ts';
import { findCommit, git, joinRecords, splitRecords } from './git.ts';
import { GITLINK_MODE, listEntriesBelow, removal, setEntries, withIndex, writeTree } from './index-file.ts';
import { listLfsFiles, matchesPointer } from './lfs.ts';
import { isLinkedWorktree } from './nested.ts';
import { logFinder } from './own-logs.ts';
import { hasReportName, isInRecordsFolder, isReportFile } from './records.ts';
import { openNested, type Repository } from './repository.ts';
import { isSecretFile } from './secret-files.ts';
import { correctIndex, seedIndex } from './seed-index.ts';
import { emptyTree } from './trees.ts';

/** A path that differs between the index and the disk. */
interface Difference {
  path: string;
  /** The path's bytes, as latin1. */
  raw: string;
  isDeleted: boolean;
  /** The blob in the index; none for an untracked path. */
  id?: string;
}

const DELETED_MODE = '000000';

/**
 * The worktree as a tree: untracked files in; ignored files, untracked secrets, and Veriloop's records and logs out.
 * Submodules and nested repositories go in as plain folders, so an edit inside one is a change like any other.
 */
export async function takeSnapshot(repo: Repository): Promise<Snapshot> {
  const [commit, tree] = await Promise.all([
    findCommit(repo.root, 'HEAD'),
    withIndex(repo, (index) => buildTree(repo, index)),
  ]);
  await keepTree(repo, tree, commit);
  return { commit, tree };
}

async function buildTree(repo: Repository, index: string): Promise<string> {
  const isLeftOut = (path: string) =>
    isInRecordsFolder(path) || (hasReportName(path) && isReportFile(join(repo.root, path)));
  await seedIndex(repo, index);
  // Most indexes need no correction, so the slow look at the disk starts at once.
  const [audit, firstLook] = await Promise.all([correctIndex(repo, index, isLeftOut), listDifferences(repo, index)]);
  const found = audit.corrections.length === 0 ? firstLook : await listDifferences(repo, index);
  const isLog = logFinder(repo);
  const differences = found.filter(
    ({ path, id, isDeleted }) =>
      !isLeftOut(path) && (isDeleted || !isLog(path)) && (id || !isSecretFile(repo.root, path)),
  );
  // Git lists a nested repository as one folder with a closing slash, or as a change to the file that it replaced.
  const nested = differences.flatMap(({ path, id }) => (id || path.endsWith('/') ? path.replace(/\/$/, '') : []));
  const files = differences.filter(({ path }) => !path.endsWith('/'));
  await updateFiles(repo, index, await dropUnchangedLfsFiles(repo, index, files));
  for (const path of new Set([...audit.submodules, ...nested])) await graftNested(repo, index, path);
  return writeTree(repo, index);
}

async function listDifferences(repo: Repository, index: string): Promise<Difference[]> {
  const options = { index, workTree: repo.root, encoding: 'latin1' } as const;
  const [untracked, tracked] = await Promise.all([
    git(repo, ['ls-files', '-z', '--others', '--exclude-standard'], options),
    git(repo, ['diff-files', '-z', '--ignore-submodules'], options),
  ]);
  const named = (raw = '') => ({ raw, path: Buffer.from(raw, 'latin1').toString() });
  return [
    ...[...tracked.matchAll(/:\d+ \d+ (\w+) \w+ (\w)\0([^\0]+)\0/g)].map(([, id, status, raw]) => ({
      ...named(raw),
      id,
      isDeleted: status === 'D',
    })),
    ...splitRecords(untracked).map((raw) => ({ ...named(raw), isDeleted: false })),
  ];
}

/** An LFS file that was merely touched keeps its pointer. One that was edited goes in whole. */
async function dropUnchangedLfsFiles(repo: Repository, index: string, files: Difference[]): Promise<Difference[]> {
  if (!files.some(({ id }) => id)) return files;
  const managed = new Set(await listLfsFiles(repo, index, repo.root));
  const changed: Difference[] = [];
  for (const file of files) {
    const pointer = file.id && managed.has(file.path) && (await git(repo, ['cat-file', 'blob', file.id]));
    if (!pointer || !(await matchesPointer(repo, pointer, file.path))) changed.push(file);
  }
  return changed;
}

async function updateFiles(repo: Repository, index: string, files: Difference[]): Promise<void> {
  const removals = files.filter(({ isDeleted }) => isDeleted).map(({ raw }) => removal(repo, raw));
  await setEntries(repo, index, removals, 'latin1');
  const input = joinRecords(files.filter(({ isDeleted }) => !isDeleted).map(({ raw }) => raw));
  if (!input) return;
  const args = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  await git(repo, args, { index, input, workTree: repo.root, encoding: 'latin1' });
}

async function graftNested(repo: Repository, index: string, path: string): Promise<void> {
  const nested = await openNested(repo, path);
  if (!nested || isLinkedWorktree(repo, nested)) return;
  const { tree } = await takeSnapshot(nested);
  await setEntries(repo, index, await listEntriesBelow(repo, tree, path));
}

/** Copies what the commit does not hold: git borrows any blob that the user once staged, and `git gc` may drop it. */
async function keepTree(repo: Repository, tree: string, commit: string | null): Promise<void> {
  if (repo.keptObjects.has(tree)) return;
  const committed = commit ?? (await emptyTree(repo));
  const changes = await git(repo, ['diff-tree', '-r', '-t', '-z', '--no-renames', committed, tree]);
  const ids = [...changes.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0[^\0]+\0/g)].flatMap(([, mode, id = '']) =>
    mode === GITLINK_MODE || mode === DELETED_MODE ? [] : id,
  );
  const borrowed = (changes ? [tree, ...ids] : []).filter(
    (id) => !repo.keptObjects.has(id) && !existsSync(join(repo.objectDir, id.slice(0, 2), id.slice(2))),
  );
  if (borrowed.length > 0) {
    const args = ['pack-objects', '--quiet', '--window=0', join(repo.objectDir, 'pack', 'pack')];
    await git(repo, args, { input: `${borrowed.join('\n')}\n` });
  }
  for (const id of [tree, ...borrowed]) repo.keptObjects.add(id);
}
