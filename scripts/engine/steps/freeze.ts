import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Frozen, Steps } from '../../workflow/steps.ts';
import { takeSnapshot } from '../../workspace/snapshot.ts';
import { changedFiles } from '../../workspace/trees.ts';
import type { Context } from '../context.ts';

/** A file system's clock is coarser than the process's. */
const CLOCK_SLACK_MS = 50;

export async function freezeWorktree(
  { exclude, against, windows }: Steps['snapshot']['input'],
  { repository }: Context,
): Promise<Frozen> {
  const snapshot = await takeSnapshot(repository, exclude);
  const changes = snapshot.tree === against ? [] : await changedFiles(repository, against, snapshot.tree);
  if (!windows) return { ...snapshot, changes };

  const createdMeanwhile = changes.flatMap(({ path, status }) => {
    if (status !== 'added') return [];
    const written = lstatSync(join(repository.root, path), { throwIfNoEntry: false })?.ctimeMs;
    return windows.some(
      ([from, to]) => !written || (written >= from - CLOCK_SLACK_MS && written <= to + CLOCK_SLACK_MS),
    )
      ? [path]
      : [];
  });
  return { ...snapshot, changes, createdMeanwhile };
}
