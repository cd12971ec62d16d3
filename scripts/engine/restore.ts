import { posix } from 'node:path';
import { idOf, isByUser, type KeptTree, keepTree, listKeptTrees } from '../store/kept-trees.ts';
import { UsageError } from '../usage-error.ts';
import {
  changedLocalFiles,
  isIrreplaceable,
  isStored,
  type LocalFiles,
  readLocalFiles,
  restoreLocalFiles,
  restoreModes,
} from '../workspace/local-files.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';
import { restoreTree } from '../workspace/restore.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { changedPaths, hasTree, overlayTree } from '../workspace/trees.ts';
import { readWorktree } from './owners/keep.ts';
import { listUserEdits } from './owners/user-edits.ts';
import type { Session } from './session.ts';

const MIN_PREFIX_DIGITS = 4;

export interface Restored {
  restored: KeptTree;
  saved: KeptTree;
  isChanged: boolean;
  /** The files that stay as the user left them. */
  spared: string[];
  /** Ignored links, and ignored files that were too large to keep, then or now. */
  unrestored: string[];
}

/**
 * Brings back the kept tree that `prefix` names or, with none, undoes what the last run's workers did. Saves what is
 * there first. Needs the lock.
 */
export async function restoreWorktree(
  session: Session,
  prefix: string | undefined,
  onlyIgnored: boolean,
): Promise<Restored> {
  const all = listKeptTrees(session.stateDir);
  const restored = findKeptTree(all, prefix);
  const repository = await openRepository(session.root, session.stateDir);
  if (!(await hasTree(repository, restored.tree)))
    throw new UsageError(`The tree ${idOf(restored)} is no longer stored. Nothing was changed.`);
  const since = all.slice(all.indexOf(restored));
  const run = since.filter(({ at }) => at === restored.at);
  const wanted = findLocalFiles(repository, prefix === undefined ? run : since, prefix === undefined);
  const watched = Object.keys(wanted.files);
  const saved = {
    at: new Date().toISOString(),
    of: 'restore',
    label: 'saved',
    opens: true,
    ...(await readWorktree(repository, watched)),
  };
  const present = readLocalFiles(repository, saved.local);

  const target = onlyIgnored
    ? { tree: saved.tree, spared: [] }
    : prefix === undefined
      ? await withUserEdits(repository, run, saved.tree)
      : { tree: restored.tree, spared: [] };
  const editedSince =
    prefix === undefined
      ? inAll(run.map(({ local }) => changedLocalFiles(present, readLocalFiles(repository, local))))
      : [];
  const differing = changedLocalFiles(wanted, present).filter((path) => !editedSince.includes(path));
  const isSafe = (path: string): boolean => isStored(wanted, path) && !isIrreplaceable(present, path);
  const [local, unrestored] = [differing.filter(isSafe), differing.filter((path) => !isSafe(path))];
  const isChanged = target.tree !== saved.tree || local.length > 0;
  if (isChanged) {
    keepTree(session.stateDir, saved);
    await restoreRulesFirst(repository, saved.tree, target.tree);
    const modes = { ...present.modes, ...wanted.modes };
    restoreModes(repository, { ...wanted, modes }, await changedPaths(repository, saved.tree, target.tree));
    restoreLocalFiles(repository, wanted, local);
    keepTree(session.stateDir, {
      ...saved,
      label: 'restored',
      opens: false,
      ...(await readWorktree(repository, watched)),
    });
  }
  return { restored, saved, isChanged, spared: target.spared, unrestored };
}

function findKeptTree(kept: KeptTree[], prefix: string | undefined): KeptTree {
  if (prefix === undefined) {
    const start = kept.findLast(({ label }) => label === 'start');
    if (!start) throw new UsageError('No run has changed this worktree, so there is nothing to restore.');
    return start;
  }
  // A record names a kept tree by the tree alone.
  for (const name of prefix.length < MIN_PREFIX_DIGITS ? [] : [idOf, ({ tree }: KeptTree) => tree]) {
    const matches = kept.filter((each) => name(each).startsWith(prefix));
    if (new Set(matches.map(name)).size === 1) return matches[0] as KeptTree;
  }
  throw new UsageError(`"${prefix}" does not name exactly one kept tree. \`veriloop restore --list\` shows them.`);
}

/**
 * The files outside the snapshot that a worker or a restore has changed since the first of these trees, as they were
 * then; or, with `keepsUserEdits`, as the user last left them. No other is touched: it may be a database in daily use.
 */
function findLocalFiles(repository: Repository, since: KeptTree[], keepsUserEdits: boolean): LocalFiles {
  const lists = since.map(({ local }) => readLocalFiles(repository, local));
  const [first] = lists as [LocalFiles];
  const users = structuredClone(first);
  const touched = new Set<string>();
  for (const [index, after] of lists.slice(1).entries()) {
    const before = lists[index] as LocalFiles;
    const changed = [...changedLocalFiles(before, after), ...changedLocalFiles(after, before)];
    if (!isByUser(since, index + 1)) for (const path of changed) touched.add(path);
    else if (keepsUserEdits) for (const path of changed) Object.assign(users.files, { [path]: after.files[path] });
    if (keepsUserEdits) users.modes = { ...after.modes, ...users.modes };
  }
  return {
    modes: users.modes,
    files: Object.fromEntries(Object.entries(users.files).filter(([path, file]) => file && touched.has(path))),
  };
}

/** A run's starting tree, with each file that the user has edited since as they left it. */
async function withUserEdits(
  repository: Repository,
  run: KeptTree[],
  now: string,
): Promise<{ tree: string; spared: string[] }> {
  const editedSince = inAll(await Promise.all(run.map(({ tree }) => changedPaths(repository, tree, now))));
  const edits = [...(await listUserEdits(repository, run)), { to: now, paths: editedSince }];
  let { tree } = run[0] as KeptTree;
  for (const { to, paths } of edits) tree = await overlayTree(repository, tree, to, paths);
  return { tree, spared: [...new Set(edits.flatMap(({ paths }) => paths))] };
}

/** Only a file that differs from every tree of a run is surely the user's. Any other may come from an earlier restore. */
function inAll([first = [], ...others]: string[][]): string[] {
  const sets = others.map((paths) => new Set(paths));
  return first.filter((path) => sets.every((set) => set.has(path)));
}

/** A file that the restored rules ignore is the user's own, even if a worker's rules had let it into the snapshot. */
async function restoreRulesFirst(repository: Repository, from: string, to: string): Promise<void> {
  const rules = (await changedPaths(repository, from, to)).filter((path) => posix.basename(path) === '.gitignore');
  if (rules.length === 0) return restoreTree(repository, from, to);
  await restoreTree(repository, from, await overlayTree(repository, from, to, rules));
  await restoreTree(repository, (await takeSnapshot(repository)).tree, to);
}
