import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { forEachRecord, streamGit } from './git.ts';
import { copyIndex, type Entry, GITLINK_MODE, removal, setEntries } from './index-file.ts';
import type { Repository } from './repository.ts';

const PLAIN_TAG = 'H';

export interface IndexAudit {
  /** Paths that the index holds and a snapshot must not. */
  leftOut: string[];
  /** Edits without which git would overlook changes on disk. */
  corrections: Entry[];
  /** Submodules that may be checked out. */
  submodules: string[];
}

/** Starts `index` as a copy of the user's, whose file times spare us from reading unchanged files. */
export async function seedIndex(repo: Repository, index: string): Promise<void> {
  if (!existsSync(join(repo.user.gitDir, 'index'))) return;
  await copyIndex(join(repo.user.gitDir, 'index'), index);
  // A split index keeps most of its entries in a second file.
  for (const name of await readdir(repo.user.gitDir)) {
    const copy = join(repo.gitDir, name);
    if (!name.startsWith('sharedindex.') || existsSync(copy)) continue;
    await writeFileAtomic(copy, await readFile(join(repo.user.gitDir, name)));
  }
}

/** Takes out or enters anew what a snapshot cannot take over from the user's index. */
export async function correctIndex(
  repo: Repository,
  index: string,
  isLeftOut: (path: string) => boolean,
): Promise<IndexAudit> {
  const listing = streamGit(repo, ['ls-files', '-z', '--stage', '-v'], { index, workTree: repo.root });
  const audit: IndexAudit = { leftOut: [], corrections: [], submodules: [] };
  await forEachRecord(listing, (record) => {
    const [, tag, mode = '', id = '', path = ''] = /^(.) (\d+) (\w+) \d\t(.+)/s.exec(record) ?? [];
    if (isLeftOut(path)) {
      audit.leftOut.push(path);
      return;
    }
    if (tag !== PLAIN_TAG && isOutsideSparseCheckout(repo, tag, path)) return;
    if (mode === GITLINK_MODE && !isEmptyFolder(join(repo.root, path))) {
      audit.corrections.push(removal(repo, path));
      audit.submodules.push(path);
    } else if (tag !== PLAIN_TAG) {
      // Entering a file anew clears its conflict and its assume-unchanged and skip-worktree flags.
      audit.corrections.push({ mode, id, path });
    }
  });
  await setEntries(repo, index, [...audit.corrections, ...audit.leftOut.map((path) => removal(repo, path))]);
  return audit;
}

function isOutsideSparseCheckout(repo: Repository, tag: string | undefined, path: string): boolean {
  const isSparse = repo.user.settings.get('core.sparsecheckout') === 'true';
  return isSparse && tag?.toUpperCase() === 'S' && !existsSync(join(repo.root, path));
}

function isEmptyFolder(path: string): boolean {
  return existsSync(path) && lstatSync(path).isDirectory() && readdirSync(path).length === 0;
}
