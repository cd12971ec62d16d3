import { chmodSync, existsSync, lstatSync, mkdirSync, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { digestOf } from '../digest.ts';
import { UsageError } from '../usage-error.ts';
import { isInside } from '../workspace/root.ts';
import { openJournal } from './journal.ts';
import { followWorktree, noteWorktree } from './moved-worktree.ts';
import { resolveLinks } from './resolve-links.ts';

const NAME_LENGTH = 10;
const PRIVATE_MODE = 0o700;

/** The private folder, outside the worktree, that holds this worktree's live state. It is created if need be. */
export function stateDir(root: string): string {
  const candidates = listCandidates(root);
  for (const dir of candidates) attempt(() => followWorktree(dir, root));
  const dir = choose(candidates, root);
  attempt(() => noteWorktree(dir, root));
  return dir;
}

/** Every folder that holds state of this worktree. A call inside an agent's sandbox may have had to use another than a plain one. */
export function listStateDirs(root: string): string[] {
  return listCandidates(root).filter((dir) => existsSync(dir) && isOurs(dir));
}

/** Where `check` keeps its lock and its checkout, apart from any run's. */
export function checkStateDir(dir: string): string {
  return join(dir, 'check');
}

/** Any of these places may be missing, or closed to a sandboxed call. */
function attempt(act: () => void): void {
  try {
    act();
  } catch {}
}

function choose(candidates: string[], root: string): string {
  // A sandboxed call and a plain one can write to different places, yet must find the same run.
  const [latest] = candidates
    .filter((dir) => lastEventTime(dir) > 0)
    .sort((a, b) => lastEventTime(b) - lastEventTime(a));
  if (latest && claim(latest)) return latest;
  if (latest && !holdsEndedRun(latest)) {
    throw new UsageError(
      `An unfinished run is kept in ${latest}, which cannot be written from here. Run this command outside the sandbox, or end that run there with \`veriloop abort\`.`,
    );
  }
  const dir = candidates.find(claim) ?? latest;
  if (dir) return dir;
  throw new UsageError(
    `Cannot keep state in ${listParents().join(' or ')}. Set VERILOOP_STATE_DIR to a writable folder outside ${root}.`,
  );
}

function listCandidates(root: string): string[] {
  const name = digestOf(root).slice(0, NAME_LENGTH);
  return listParents()
    .map((parent) => join(resolveLinks(parent), name))
    .filter((dir) => !isInside(root, dir));
}

function listParents(): string[] {
  const { VERILOOP_STATE_DIR, XDG_STATE_HOME } = process.env;
  if (VERILOOP_STATE_DIR) return [resolve(VERILOOP_STATE_DIR)];
  return [
    resolve(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'veriloop'),
    join(tmpdir(), `veriloop-${process.getuid?.() ?? 'user'}`),
  ];
}

/** Zero where the folder holds no run of ours. */
function lastEventTime(dir: string): number {
  try {
    return isOurs(dir) ? statSync(join(dir, 'run', 'journal.jsonl')).mtimeMs : 0;
  } catch {
    return 0;
  }
}

function holdsEndedRun(dir: string): boolean {
  const events = openJournal(dir).read();
  return events.some((event) => event.type === 'ended' && event.kind === 'archive' && !('moved' in event.outcome));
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
