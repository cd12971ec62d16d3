import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { slugOf } from '../findings/naming.ts';
import { controlPath } from '../workspace/checkout-state.ts';
import { findCommit, queryGit } from '../workspace/git.ts';
import { isOnlyWorktree } from '../workspace/root.ts';

const BRANCH_PREFIX = 'veriloop/';
const MAX_NAME_WORDS = 5;

/** Work that has a git worktree and a branch of its own. */
export interface Task {
  name: string;
  root: string;
}

export function branchOf(name: string): string {
  return BRANCH_PREFIX + name;
}

export function hasBranch(root: string, name: string): Promise<string | null> {
  return findCommit(root, `refs/heads/${branchOf(name)}`);
}

/** `copy` counts from 1, and tells tasks of the same words apart. */
export function nameFor(words: string, copy = 1): string {
  const name = slugOf(null, words).split('-').slice(0, MAX_NAME_WORDS).join('-');
  return copy === 1 ? name : `${name}-${copy}`;
}

/** Git keeps the list, so it is the same from every checkout of the repository. */
export async function listTasks(root: string): Promise<Task[]> {
  return (await listRegistered(root)).filter((task) => existsSync(join(task.root, '.git')) && isOwn(task));
}

/** Whether Veriloop made this worktree. The user may check a task's branch out in one of their own. */
export function isOwn({ root }: Task): boolean {
  return existsSync(controlPath(root));
}

/** With the user's own, and those whose folder was deleted by hand. */
export async function listRegistered(root: string): Promise<Task[]> {
  if (isOnlyWorktree(root)) return [];
  const listing = await queryGit(root, ['worktree', 'list', '--porcelain']);
  const entry = new RegExp(`\\n\\nworktree (.+)\\nHEAD \\w+\\nbranch refs/heads/${BRANCH_PREFIX}(.+)`, 'g');
  return [...listing.matchAll(entry)].map(([, root = '', name = '']) => ({ name, root }));
}
