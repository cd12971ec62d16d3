import { lstatSync, type Stats } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { git, joinRecords, splitRecords } from './git.ts';
import { withIndex } from './index-file.ts';
import { fillPointers, listLfsFiles } from './lfs.ts';
import { isReportFile } from './records.ts';
import type { Repository } from './repository.ts';
import { isSecretFile } from './secret-files.ts';
import { changedFiles, hasTree } from './trees.ts';

/** Changes the worktree's files from its current snapshot to `to`. Refuses, untouched, if anything would be lost. */
export async function restoreTree(repo: Repository, from: string, to: string): Promise<void> {
  if (!(await hasTree(repo, to))) throw new UsageError(`The tree ${to} is no longer stored. Nothing was changed.`);
  const changes = await changedFiles(repo, from, to);
  const pathsThatAre = (...statuses: string[]) =>
    changes.filter(({ status }) => statuses.includes(status)).map(({ path }) => path);
  const written = new Set(pathsThatAre('added', 'modified'));
  // A worker may have staged one, which brings it into a snapshot.
  const deleted = pathsThatAre('deleted').filter((path) => !isSecretFile(repo.root, path));
  await withIndex(repo, async (index) => {
    const options = { index, workTree: repo.root };
    await git(repo, ['read-tree', to], { index });
    await refuseObstacles(repo, index, [...written], new Set([...deleted, ...pathsThatAre('modified')]));
    for (const path of deleted) await removeFile(repo.root, path);
    await git(repo, ['checkout-index', '--force', '-z', '--stdin'], { ...options, input: joinRecords([...written]) });
    const lfsFiles = (await listLfsFiles(repo, index, repo.root)).filter((path) => written.has(path));
    await fillPointers(repo, repo.root, lfsFiles);
  });
}

async function refuseObstacles(repo: Repository, index: string, written: string[], saved: Set<string>): Promise<void> {
  const obstacles = new Set<string>();
  for (const path of written) {
    for (const occupant of await listOccupants(repo.root, path)) {
      if (!saved.has(occupant) && !isReportFile(join(repo.root, occupant))) obstacles.add(occupant);
    }
  }
  if (obstacles.size === 0) return;
  // A file that has merely become ignored already holds what would be written.
  const different = new Set(splitRecords(await git(repo, ['ls-files', '-z', '-m'], { index, workTree: repo.root })));
  for (const path of written) if (!different.has(path)) obstacles.delete(path);
  if (obstacles.size === 0) return;
  throw new UsageError(
    `Restoring would overwrite files that no snapshot holds: ${[...obstacles].join(', ')}. ` +
      'Nothing was changed. Move them away and run `veriloop restore` again.',
  );
}

/** What writing a file at `path` would displace: a file there or in a parent's place, or a folder's contents. */
async function listOccupants(root: string, path: string): Promise<string[]> {
  const parts = path.split('/');
  for (let length = 1; length <= parts.length; length++) {
    const prefix = parts.slice(0, length).join('/');
    const stats = inspect(join(root, prefix));
    if (!stats) return [];
    if (!stats.isDirectory()) return [prefix];
  }
  const names = await readdir(join(root, path));
  return (await Promise.all(names.map((name) => listOccupants(root, `${path}/${name}`)))).flat();
}

async function removeFile(root: string, path: string): Promise<void> {
  // An empty submodule is a folder.
  if (!inspect(join(root, path))?.isDirectory()) await rm(join(root, path), { force: true });
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) await rmdir(join(root, folder));
  } catch {
    // The first folder that still holds something stays, and so do its parents.
  }
}

function inspect(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}
