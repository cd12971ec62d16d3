import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Target } from '../workflow/facts.ts';
import { resetFiles } from './checkout-files.ts';
import { packHistory, rebuildGitFolder } from './checkout-history.ts';
import { controlPath, readCheckoutState, writeCheckoutState } from './checkout-state.ts';
import { git, joinRecords } from './git.ts';
import { copyIndex } from './index-file.ts';
import { withAccess } from './remove.ts';
import type { Repository } from './repository.ts';
import { isInside } from './root.ts';

/** Makes `dir` a clean repository of two commits, base and candidate, that shows nothing else of the user's. */
export async function syncCheckout(repo: Repository, dir: string, trees: Target): Promise<void> {
  if (isInside(repo.root, resolve(dir)) || isInside(resolve(dir), repo.root)) {
    throw new Error(`A scratch checkout must lie apart from the worktree, and ${dir} does not.`);
  }
  await mkdir(controlPath(dir), { recursive: true });
  writeCheckoutState(dir, readCheckoutState(dir) ?? { root: repo.root, carried: {} });
  const [head, lfsFiles] = await Promise.all([
    packHistory(repo, dir, trees),
    withAccess(dir, () => resetFiles(repo, dir, trees.candidate)),
  ]);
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
  await withAccess(dir, () => resetFiles(repo, dir, tree));
  await rebuildGitFolder(repo, dir, head);
}
