import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** The real path of something that may not exist yet, even behind a link that leads nowhere so far. */
export function resolveLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const folder = resolveLinks(dirname(path));
  return isDangling(path) ? resolveLinks(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

/** A loop of links fails in another way, and is left for the first write to report. */
function isDangling(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink() && !statSync(path, { throwIfNoEntry: false });
  } catch {
    return false;
  }
}
