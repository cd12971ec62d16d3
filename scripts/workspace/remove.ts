import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** For checkouts and dependency folders: Node's own removal starts on every file at once, at great cost in memory. */
export async function removeFolder(path: string): Promise<void> {
  await withAccess(path, () => run('rm', ['-rf', '--', path]));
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
