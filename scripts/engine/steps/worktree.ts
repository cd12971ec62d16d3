import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { probeFoldersOf } from '../../roles/fixer.ts';
import type { Finding } from '../../schema/types.ts';
import { fingerprint } from '../../store/fingerprints.ts';
import type { Frozen, Steps } from '../../workflow/steps.ts';
import { readFolder } from '../../workspace/folder.ts';
import { takeSnapshot } from '../../workspace/snapshot.ts';
import { changedFiles } from '../../workspace/trees.ts';
import { type Context, findProbes } from '../context.ts';

export async function freezeWorktree(
  { against }: Steps['snapshot']['input'],
  { repository }: Context,
): Promise<Frozen> {
  const snapshot = await takeSnapshot(repository);
  return {
    ...snapshot,
    changes: snapshot.tree === against ? [] : await changedFiles(repository, against, snapshot.tree),
  };
}

/** Only an exact copy goes, so nothing is lost. One that the fixer edited is part of the change. */
export async function reclaimProbes(findings: Finding[], context: Context): Promise<null> {
  const { root } = context;
  for (const { folder, path } of probeFoldersOf(findings, (name) => findProbes(context, name))) {
    for (const name of Object.keys(readFolder(folder))) {
      const copy = join(root, path, name);
      if (!existsSync(copy) || fingerprint(copy) !== fingerprint(join(folder, name))) continue;
      rmSync(copy);
      for (let parent = dirname(copy); parent !== root && readdirSync(parent).length === 0; parent = dirname(parent))
        rmdirSync(parent);
    }
  }
  return null;
}
