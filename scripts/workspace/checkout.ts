import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { packHistory, rebuildGitFolder } from './checkout-history.ts';
import { controlPath, readCheckoutState, writeCheckoutState } from './checkout-state.ts';
import { git, joinRecords, splitRecords } from './git.ts';
import { copyIndex } from './index-file.ts';
import { fillPointers, listLfsFiles } from './lfs.ts';
import type { Repository } from './repository.ts';
import { isInside } from './root.ts';

/** Makes `dir` a clean repository of two commits, base and candidate, that shows nothing else of the user's. */
export async function syncCheckout(
  repo: Repository,
  dir: string,
  trees: { base: string; candidate: string },
): Promise<void> {
  if (isInside(repo.root, resolve(dir)) || isInside(resolve(dir), repo.root)) {
    throw new Error(`A scratch checkout must lie apart from the worktree, and ${dir} does not.`);
  }
  await mkdir(controlPath(dir), { recursive: true });
  writeCheckoutState(dir, readCheckoutState(dir) ?? { root: repo.root, carried: {} });
  const [head, lfsFiles] = await Promise.all([packHistory(repo, dir, trees), resetFiles(repo, dir, trees.candidate)]);
  const index = controlPath(dir, 'candidate-index');
  await copyIndex(controlPath(dir, 'index'), index);
  if (lfsFiles.length > 0) {
    const input = joinRecords(lfsFiles);
    await git(repo, ['update-index', '--assume-unchanged', '-z', '--stdin'], { index, input, workTree: dir });
  }
  await writeFile(controlPath(dir, 'head'), head);
  await rebuildGitFolder(repo, dir, head);
}

/** Makes the files of a synced checkout match `tree`. Its two commits stay as they were. */
export async function switchFiles(repo: Repository, dir: string, tree: string): Promise<void> {
  const head = await readFile(controlPath(dir, 'head'), 'utf8');
  await resetFiles(repo, dir, tree);
  await rebuildGitFolder(repo, dir, head);
}

/** Removes a checkout and what the controller keeps beside it. */
export async function removeCheckout(dir: string): Promise<void> {
  for (const path of [controlPath(dir), dir]) await rm(path, { recursive: true, force: true });
}

/** Works through our own index and repository, never the checkout's. Returns the LFS files. */
async function resetFiles(repo: Repository, dir: string, tree: string): Promise<string[]> {
  const options = { index: controlPath(dir, 'index'), workTree: dir };
  await mkdir(dir, { recursive: true });
  // A killed controller leaves this behind.
  await rm(`${options.index}.lock`, { force: true });
  const carried = Object.keys(readCheckoutState(dir)?.carried ?? {});
  const spared = carried.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
  // Cleaning comes first, so that no link left in a folder's place is mistaken for the folder.
  await git(repo, ['clean', '-ffdxq', ...spared], options);
  await git(repo, ['-c', 'core.autocrlf=false', 'read-tree', '--reset', '-u', tree], options);
  await removeNestedGitFolders(repo, dir, tree);
  const lfsFiles = await listLfsFiles(repo, options.index, dir);
  await fillPointers(repo, dir, lfsFiles);
  return lfsFiles;
}

/** `git clean` passes over a `.git` in a folder that it tracks. */
async function removeNestedGitFolders(repo: Repository, dir: string, tree: string): Promise<void> {
  const folders = splitRecords(await git(repo, ['ls-tree', '-r', '-d', '-z', '--name-only', tree]));
  const nested = folders.map((folder) => join(dir, folder, '.git')).filter((path) => existsSync(path));
  for (const path of nested) await rm(path, { recursive: true });
}
