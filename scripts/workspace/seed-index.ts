import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { copyFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { git } from './git.ts';
import { copyIndex, type Entry, GITLINK_MODE, removal, setEntries } from './index-file.ts';
import type { Repository } from './repository.ts';

/**
 * Starts `index` as a copy of the user's, whose file times spare us from reading unchanged files, and takes
 * out of it whatever could hide an edit. Returns the paths of the submodules that are checked out.
 */
export async function seedIndex(
  repo: Repository,
  index: string,
  isLeftOut: (path: string) => boolean,
): Promise<string[]> {
  if (!existsSync(join(repo.user.gitDir, 'index'))) return [];
  await copyIndex(join(repo.user.gitDir, 'index'), index);
  // A split index keeps most of its entries in a second file.
  for (const name of await readdir(repo.user.gitDir)) {
    const copy = join(repo.gitDir, name);
    if (name.startsWith('sharedindex.') && !existsSync(copy)) await copyFile(join(repo.user.gitDir, name), copy);
  }
  const listing = await git(repo, ['ls-files', '-z', '--stage', '-v'], { index, workTree: repo.root });
  const edits: Entry[] = [];
  const submodules: string[] = [];
  for (const [, tag, mode = '', id = '', path = ''] of listing.matchAll(/(.) (\d+) (\w+) \d\t([^\0]+)\0/g)) {
    if (isLeftOut(path)) edits.push(removal(repo, path));
    else if (tag !== 'H' && isOutsideSparseCheckout(repo, tag, path)) continue;
    else if (mode === GITLINK_MODE && !isEmptyFolder(join(repo.root, path))) {
      edits.push(removal(repo, path));
      submodules.push(path);
    }
    // Entering a file anew clears its assume-unchanged and skip-worktree flags.
    else if (tag !== 'H') edits.push({ mode, id, path });
  }
  await setEntries(repo, index, edits);
  return submodules;
}

function isOutsideSparseCheckout(repo: Repository, tag: string | undefined, path: string): boolean {
  const isSparse = repo.user.settings.get('core.sparsecheckout') === 'true';
  return isSparse && tag?.toUpperCase() === 'S' && !existsSync(join(repo.root, path));
}

function isEmptyFolder(path: string): boolean {
  return existsSync(path) && lstatSync(path).isDirectory() && readdirSync(path).length === 0;
}
