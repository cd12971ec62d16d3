import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** For checkouts and dependency folders: Node's own removal starts on every file at once, at great cost in memory. */
export async function removeFolder(path: string): Promise<void> {
  await promisify(execFile)('rm', ['-rf', '--', path]);
}
