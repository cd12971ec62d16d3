import type { Snapshot, Target } from './facts.ts';
import { type Flow, perform } from './flow.ts';
import type { Run } from './run.ts';
import type { Frozen } from './steps.ts';

const ID_DIGITS = 12;

/** Snapshots the worktree, with its changes since the base. */
export function* freeze(run: Run): Flow<Frozen> {
  const frozen = yield* snapshotAgainst(run, run.start.base.tree);
  // A fixer may leave the probe that it was lent, and no later reviewer or gate may see that.
  const lent = run.probeFiles.size > 0 ? frozen.changes : [];
  const probes = lent.filter(({ path, status }) => status === 'added' && path.startsWith('.probes/'));
  for (const { path } of probes) run.leftovers.add(path);
  run.frozen = probes.length > 0 ? yield* snapshotAgainst(run, run.start.base.tree) : frozen;
  return run.frozen;
}

export function* hasMoved(run: Run, frozen: Frozen): Flow<boolean> {
  return (yield* snapshotAgainst(run, frozen.tree)).tree !== frozen.tree;
}

export function snapshotAgainst(run: Run, against: string): Flow<Frozen> {
  return perform('snapshot', { exclude: [...run.leftovers], against });
}

export function snapshotId({ commit, tree }: Snapshot): string {
  return `${commit?.slice(0, ID_DIGITS) ?? 'unborn'}-${tree.slice(0, ID_DIGITS)}`;
}

export function targetOf(run: Run, frozen: Frozen): Target {
  return { base: run.start.base.tree, candidate: frozen.tree };
}
