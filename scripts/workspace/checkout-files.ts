import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Writes } from '../workflow/facts.ts';
import { controlPath, readCheckoutState } from './checkout-state.ts';
import { type GitOptions, git, gitOnce, joinRecords, splitRecords } from './git.ts';
import { fillPointers, listLfsFiles } from './lfs.ts';
import type { Repository } from './repository.ts';

/** Git matches every path of the index against each one named, so beyond this a whole reset is quicker. */
const MAX_RESTORED_PATHS = 100;
const AS_STORED = ['-c', 'core.autocrlf=false'];

/** Leaves just `tree` and the carried folders, through our own index and repository. Returns the LFS files. */
export async function resetFiles(repo: Repository, dir: string, tree: string): Promise<string[]> {
  const options = { index: controlPath(dir, 'index'), workTree: dir, encoding: 'latin1' } as const;
  mkdirSync(dir, { recursive: true });
  // A killed controller leaves this behind.
  rmSync(`${options.index}.lock`, { force: true });
  const carried = Object.keys(readCheckoutState(dir)?.carried ?? {});
  const spared = carried.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
  const hasIndex = existsSync(options.index);
  // Cleaning ends before writing begins, so that no link left in a folder's place is mistaken for the folder.
  const [, stale, folders] = await Promise.all([
    git(repo, ['clean', '-ffdxq', ...spared], options),
    hasIndex && listStalePaths(repo, tree, options),
    hasIndex && gitOnce(repo, [tree], ['ls-tree', '-r', '-d', '-z', '--name-only', tree]),
  ]);
  if (stale) removeNestedGitFolders(dir, splitRecords(folders || ''), stale);
  if (!stale || !(await restorePaths(repo, tree, stale, options))) {
    await git(repo, [...AS_STORED, 'read-tree', '--reset', '-u', tree], options);
  }
  const lfsFiles = await listLfsFiles(repo, options.index, dir);
  await fillPointers(repo, dir, lfsFiles);
  return lfsFiles;
}

/** What commands have done to the files of a checkout of `tree`, ignored ones apart. */
export async function listWrites(repo: Repository, dir: string, tree: string): Promise<Writes> {
  const options = { index: controlPath(dir, 'index'), workTree: dir };
  const [changed, created] = await Promise.all([
    git(repo, [...AS_STORED, 'diff', '-z', '--name-only', '--no-renames', '--ignore-submodules', tree, '--'], options),
    git(repo, ['ls-files', '-z', '--others', '--exclude-standard'], options),
  ]);
  // An LFS file always differs from the pointer that the tree holds.
  const lfsFiles = new Set(changed === '' ? [] : await listLfsFiles(repo, options.index, dir));
  return { rewritten: splitRecords(changed).filter((path) => !lfsFiles.has(path)), created: splitRecords(created) };
}

/** The paths at which the index or the disk differs from `tree`. */
async function listStalePaths(repo: Repository, tree: string, options: GitOptions): Promise<string[]> {
  const args = ['diff-index', '-z', '--name-only', '--no-renames', '--ignore-submodules=dirty', tree, '--'];
  return splitRecords(await git(repo, [...AS_STORED, ...args], options));
}

/** `git clean` passes over a `.git` in a folder that it tracks: one of the tree's, or one on the way to a stale path. */
function removeNestedGitFolders(dir: string, ofTree: string[], stale: string[]): void {
  const folders = new Set(ofTree);
  for (const path of stale.map((raw) => Buffer.from(raw, 'latin1').toString())) {
    for (let folder = path; folder !== '.' && !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  const root = realpathSync.native(dir);
  for (const folder of folders) {
    if (existsSync(`${root}/${folder}/.git`) && isRealFolder(join(root, folder))) {
      rmSync(join(root, folder, '.git'), { recursive: true, force: true });
    }
  }
}

/** Behind a link lies somebody else's repository. */
function isRealFolder(path: string): boolean {
  try {
    return realpathSync.native(path) === path;
  } catch {
    return false;
  }
}

/** Rewrites a few paths without reading the whole tree. False where only a whole reset will do. */
async function restorePaths(repo: Repository, tree: string, paths: string[], options: GitOptions): Promise<boolean> {
  if (paths.length === 0) return true;
  // `git restore` would convert files by the attributes that it finds on disk.
  if (paths.length > MAX_RESTORED_PATHS || paths.some((path) => path.endsWith('.gitattributes'))) return false;
  // It writes before it removes, which loses a file whose two names are one to the file system, as on macOS.
  if (differOnlyInSpelling(paths)) return false;
  const args = [
    'restore',
    `--source=${tree}`,
    '--staged',
    '--worktree',
    '--pathspec-from-file=-',
    '--pathspec-file-nul',
  ];
  // It refuses where a file takes a folder's place.
  return git(repo, [...AS_STORED, '--literal-pathspecs', ...args], { ...options, input: joinRecords(paths) }).then(
    () => true,
    () => false,
  );
}

/** Whether two of these paths, or of their folders, differ only in case or in how an accent is encoded. */
function differOnlyInSpelling(paths: string[]): boolean {
  const names = paths
    .map((path) => Buffer.from(path, 'latin1').toString().split('/'))
    .flatMap((parts) => parts.map((_, index) => parts.slice(0, index + 1).join('/')));
  return new Set(names.map((name) => name.normalize().toLowerCase())).size < new Set(names).size;
}
