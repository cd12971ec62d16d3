import { type KeptTree, keepTree, listKeptTrees } from '../../store/kept-trees.ts';
import type { Event } from '../../workflow/events.ts';
import { startOf } from '../../workflow/events.ts';
import type { Call } from '../../workflow/steps.ts';
import { queryGit } from '../../workspace/git.ts';
import { keepLocalFiles, readLocalFiles } from '../../workspace/local-files.ts';
import type { Repository } from '../../workspace/repository.ts';
import { takeSnapshot } from '../../workspace/snapshot.ts';

export interface InRun {
  repository: Repository;
  events: Event[];
}

const BEFORE = 'before ';

/** Launches a worker, and keeps the tree that it leaves, also when a signal stops it. */
export async function asWorker<Result>(
  { label = '', at = '' }: Call,
  run: InRun,
  launch: () => Promise<Result>,
): Promise<Result> {
  // Since an earlier controller prepared the call, the user may have gone on editing.
  if (Date.parse(at) < performance.timeOrigin) await keepBeforeWorker(run, label);
  try {
    return await launch();
  } finally {
    await keepAfterWorker(run);
  }
}

/** From here on, edits are the worker's. A run with no worker keeps nothing. */
export async function keepBeforeWorker(run: InRun, label: string): Promise<void> {
  const { at, contract, snapshot } = startOf(run.events);
  const { stateDir } = run.repository;
  const kept = { at, of: contract.path, ...(await readWorktree(run.repository)) };
  const last = keptInRun(run).at(-1);
  if (!last) keepTree(stateDir, { ...kept, ...snapshot, label: 'start', opens: false });
  // That worker was never launched, so it changed nothing.
  if (last?.opens) keepTree(stateDir, { ...last, opens: false });
  keepTree(stateDir, { ...kept, label: BEFORE + label, opens: true });
}

/** From here on, edits are the user's. False where they already were. */
export async function keepAfterWorker(run: InRun): Promise<boolean> {
  const before = keptInRun(run).at(-1);
  if (!before?.opens) return false;
  const watched = Object.keys(readLocalFiles(run.repository, before.local).files);
  const label = before.label.replace(BEFORE, 'after ');
  const { at, of } = before;
  keepTree(run.repository.stateDir, { at, of, label, opens: false, ...(await readWorktree(run.repository, watched)) });
  return true;
}

export function keptInRun({ repository, events }: InRun): KeptTree[] {
  const { at } = startOf(events);
  return listKeptTrees(repository.stateDir).filter((kept) => kept.at === at);
}

/** Stores the worktree as it is now. `watched` are as for `keepLocalFiles`. */
export async function readWorktree(
  repository: Repository,
  watched: string[] = [],
): Promise<Pick<KeptTree, 'tree' | 'local' | 'commit' | 'branch'>> {
  const [snapshot, branch] = await Promise.all([
    takeSnapshot(repository),
    queryGit(repository.root, ['branch', '--show-current']),
  ]);
  return { ...snapshot, branch: branch.trim(), local: await keepLocalFiles(repository, snapshot.tree, watched) };
}
