import { posix } from 'node:path';
import { type KeptTree, keepTrees, listKeptTrees } from '../store/kept-trees.ts';
import { UsageError } from '../usage-error.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { restoreTree } from '../workspace/restore.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { changedFiles, overlayTree } from '../workspace/trees.ts';
import type { Session } from './session.ts';

const MIN_PREFIX_DIGITS = 4;

/** Brings back a kept tree, by default the one that the last run started from. Saves what is there first. Needs the lock. */
export async function restoreWorktree(
  session: Session,
  prefix: string | undefined,
): Promise<{ restored: KeptTree; saved: string }> {
  const restored = findKeptTree(listKeptTrees(session.stateDir), prefix);
  const repository = await openRepository(session.root, session.stateDir);
  const { tree: saved } = await takeSnapshot(repository);
  if (saved !== restored.tree) {
    keepTrees(session.stateDir, [{ at: new Date().toISOString(), of: 'restore', label: 'saved', tree: saved }]);
    await restoreRulesFirst(repository, saved, restored.tree);
  }
  return { restored, saved };
}

/** A file that the restored rules ignore is the user's own, even if a worker's rules had let it into the snapshot. */
async function restoreRulesFirst(repository: Repository, from: string, to: string): Promise<void> {
  const rules = (await changedFiles(repository, from, to))
    .map(({ path }) => path)
    .filter((path) => posix.basename(path) === '.gitignore');
  if (rules.length === 0) return restoreTree(repository, from, to);
  await restoreTree(repository, from, await overlayTree(repository, from, to, rules));
  await restoreTree(repository, (await takeSnapshot(repository)).tree, to);
}

function findKeptTree(kept: KeptTree[], prefix: string | undefined): KeptTree {
  if (prefix === undefined) {
    const start = kept.findLast(({ label }) => label === 'start');
    if (!start) throw new UsageError('No run has changed this worktree, so there is nothing to restore.');
    return start;
  }
  const matches = prefix.length < MIN_PREFIX_DIGITS ? [] : kept.filter(({ tree }) => tree.startsWith(prefix));
  if (new Set(matches.map(({ tree }) => tree)).size === 1) return matches.at(-1) as KeptTree;
  throw new UsageError(`"${prefix}" does not name exactly one kept tree. \`veriloop restore --list\` shows them.`);
}
