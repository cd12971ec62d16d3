import { existsSync, lstatSync } from 'node:fs';
import { copyFile, mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { CONFIG_FILE, RECORDS } from '../record-paths.ts';
import type { Config } from '../schema/types.ts';
import { formatDocument } from '../store/documents.ts';
import { writeRecord } from '../store/records.ts';
import { UsageError } from '../usage-error.ts';
import { refuseConflict } from '../workspace/base.ts';
import { carryDependencies } from '../workspace/carry.ts';
import { controlPath, readCheckoutState, writeCheckoutState } from '../workspace/checkout-state.ts';
import { git } from '../workspace/git.ts';
import { copyIndex, listEntries, withIndex, writeTree } from '../workspace/index-file.ts';
import type { Repository } from '../workspace/repository.ts';
import { isInside } from '../workspace/root.ts';
import { seedIndex } from '../workspace/seed-index.ts';

const LINK_MODE = '120000';

/** A change to review that is not the worktree's. */
export interface ReviewTarget {
  /** The branch that it gets in the target checkout, which names its task. */
  branch: string;
  /** Null before the first commit. */
  head: string | null;
  /** Its files, as a tree or a commit. */
  files: string;
  /** The commit whose merge base with `head` it is measured from. */
  base: string | null;
}

/**
 * A repository in the state folder that borrows the user's objects. A target is checked out and reviewed there as any
 * branch would be, so the user's worktree and `.git` are only read.
 */
export async function openTargetCheckout(user: Repository): Promise<Repository> {
  const root = join(user.stateDir, 'target', 'checkout');
  const gitDir = join(root, '.git');
  const checkout = { ...user, root, gitDir, objectDir: join(gitDir, 'objects') };
  await mkdir(join(checkout.objectDir, 'info'), { recursive: true });
  // An earlier target's branch may name a commit that the user's `git gc` has dropped since.
  for (const name of ['refs', 'shallow', 'lfs', 'index.lock'])
    await rm(join(gitDir, name), { recursive: true, force: true });
  await git(checkout, ['init', '--quiet', '--template=', `--object-format=${user.objectFormat}`], { workTree: root });
  const { commonDir, shallow } = user.user;
  await writeFile(join(checkout.objectDir, 'info', 'alternates'), `${join(commonDir, 'objects')}\n`);
  await symlink(join(commonDir, 'lfs'), join(gitDir, 'lfs'));
  if (shallow) await copyFile(join(commonDir, 'shallow'), join(gitDir, 'shallow'));
  return checkout;
}

/** What `git commit` would commit. Under `git commit -a`, git names another index to its hooks. */
export async function writeStagedTree(user: Repository, checkout: Repository): Promise<string> {
  await refuseConflict(user);
  return withIndex(checkout, async (index) => {
    await seedIndex(checkout, index);
    const named = process.env.GIT_INDEX_FILE && resolve(user.root, process.env.GIT_INDEX_FILE);
    if (named && existsSync(named)) await copyIndex(named, index);
    return writeTree(checkout, index);
  });
}

/** Puts the target's files there, with the user's dependencies. `config` replaces the target's own, unless it is null. */
export async function checkOutTarget(
  user: Repository,
  checkout: Repository,
  { branch, head, files }: ReviewTarget,
  config: Config | null,
): Promise<void> {
  const { root } = checkout;
  const entries = await listEntries(checkout, files);
  const links = entries.flatMap(({ mode, path }) => (mode === LINK_MODE ? path : []));
  const inRecords = links.find((path) => holds(RECORDS, path));
  if (inRecords) throw new UsageError(`${inRecords} is a symbolic link there, so records could be written anywhere.`);

  const inCheckout = (...args: string[]): Promise<string> => git(checkout, args, { workTree: root });
  const writeFiles = async (): Promise<Record<string, string>> => {
    // A copy of dependencies is forgotten where a link takes its place, and made anew once tracked files have gone into it.
    const copies = Object.entries(readCheckoutState(root)?.carried ?? {})
      .filter(([folder]) => !links.some((link) => holds(link, folder)))
      .map(([folder, stamp]) => [folder, entries.some(({ path }) => holds(folder, path)) ? '' : stamp]);
    const carried = Object.fromEntries(copies);
    writeCheckoutState(root, { root, carried });
    await inCheckout('read-tree', '--reset', '-u', files);
    return carried;
  };
  await mkdir(controlPath(root), { recursive: true });
  await writeFiles();
  // Nothing is copied through a link that took a folder's place.
  const isRelinked = links
    .map((path) => join(user.root, path))
    .some((path) => existsSync(path) && lstatSync(path).isDirectory());
  await carryDependencies(user, root, isRelinked ? [] : config?.carry);
  const carried = await writeFiles();

  const patterns = [RECORDS, ...Object.keys(carried)].map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
  await inCheckout('clean', '-ffdxq', ...patterns.map((pattern) => `--exclude=${pattern}`));
  await mkdir(join(checkout.gitDir, 'info'), { recursive: true });
  await writeFile(join(checkout.gitDir, 'info', 'exclude'), patterns.join('\n'));
  await inCheckout('symbolic-ref', 'HEAD', `refs/heads/${branch}`);
  if (head) await inCheckout('update-ref', 'HEAD', head);
  if (config) await writeRecord(root, CONFIG_FILE, formatDocument(config));
  followVirtualEnvironment(
    user.root,
    root,
    Object.keys(carried).filter((folder) => carried[folder]),
  );
}

/** A file system may ignore case where git does not. */
function holds(folder: string, path: string): boolean {
  return isInside(folder.toLowerCase(), path.toLowerCase());
}

/** An activated virtual environment may hold an editable install, which would test the user's files in the target's place. */
function followVirtualEnvironment(from: string, to: string, intact: string[]): void {
  const { VIRTUAL_ENV, PATH = '' } = process.env;
  const folder = intact.find((path) => join(from, path) === VIRTUAL_ENV);
  if (!VIRTUAL_ENV || !folder) return;
  process.env.VIRTUAL_ENV = join(to, folder);
  process.env.PATH = PATH.replaceAll(join(VIRTUAL_ENV, 'bin'), () => join(to, folder, 'bin'));
}
