import { createHash } from 'node:crypto';
import { chmodSync, existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, rmdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { isInside } from '../workspace/root.ts';

const NAME_LENGTH = 10;
const PRIVATE_MODE = 0o700;

/** The private folder, outside the worktree, that holds this worktree's live state. It is created if need be. */
export function stateDir(root: string): string {
  const name = createHash('sha256').update(root).digest('hex').slice(0, NAME_LENGTH);
  const candidates = listParents()
    .map((parent) => join(resolveLinks(parent), name))
    .filter((dir) => !isInside(root, dir));
  // A sandboxed call and a plain one can write to different places, yet must find the same run.
  const dir = candidates.find(holdsRun) ?? candidates.find(claim);
  if (dir) return dir;
  throw new UsageError(
    `Cannot keep state in ${listParents().join(' or ')}. Set VERILOOP_STATE_DIR to a writable folder outside ${root}.`,
  );
}

function listParents(): string[] {
  const { VERILOOP_STATE_DIR, XDG_STATE_HOME } = process.env;
  if (VERILOOP_STATE_DIR) return [resolve(VERILOOP_STATE_DIR)];
  return [
    resolve(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'veriloop'),
    join(tmpdir(), `veriloop-${process.getuid?.() ?? 'user'}`),
  ];
}

/** The real path of a folder that may not exist yet. */
export function resolveLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(resolveLinks(dirname(path)), basename(path));
}

function holdsRun(dir: string): boolean {
  return existsSync(join(dir, 'run', 'journal.jsonl')) && isOurs(dir);
}

function claim(dir: string): boolean {
  try {
    mkdirSync(dir, { recursive: true, mode: PRIVATE_MODE });
    if (!isOurs(dir)) return false;
    chmodSync(dir, PRIVATE_MODE);
    // Some sandboxes report a folder as writable and then deny the write.
    rmdirSync(mkdtempSync(join(dir, 'probe-')));
    return true;
  } catch {
    return false;
  }
}

function isOurs(dir: string): boolean {
  const stats = lstatSync(dir);
  return stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
}
