import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);
const EMPTY_TRASH = 'rm -rf -- "$0"/* || { chmod -R u+rwX "$0"; rm -rf -- "$0"/*; }';

/** For checkouts and dependency folders: Node's own removal starts on every file at once, at great cost in memory. */
export async function removeFolder(path: string): Promise<void> {
  await withAccess(path, () => run('rm', ['-rf', '--', path]));
}

/**
 * Takes things out of a state folder at once. Deleting a copy of the dependencies takes seconds, so that goes on after
 * Veriloop has answered. What it leaves, as when a sandbox ends it, goes with the next call of this.
 */
export async function discard(stateDir: string, paths: string[]): Promise<void> {
  const trash = join(stateDir, 'trash');
  await mkdir(trash, { recursive: true });
  for (const path of paths.filter(existsSync)) await withAccess(path, () => rename(path, join(trash, randomUUID())));
  spawn('/bin/sh', ['-c', EMPTY_TRASH, trash], { cwd: '/', stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/** Acts on a folder of Veriloop's own, in which a command may have left something that is read-only or unreadable. */
export async function withAccess<Result>(folder: string, act: () => Promise<Result>): Promise<Result> {
  try {
    return await act();
  } catch {
    // Given a link, chmod would change what it leads to. If it fails, the second try says why.
    await run('find', [folder, '-prune', '-type', 'd', '-exec', 'chmod', '-R', 'u+rwX', '{}', '+']).catch(() => {});
    return act();
  }
}
