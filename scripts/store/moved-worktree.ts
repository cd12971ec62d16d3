import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { identify } from '../workspace/own-logs.ts';
import { readLines } from './json-lines.ts';
import { lockOwner } from './lock.ts';

interface Origin {
  root: string;
  identity: string;
}

/** Notes in a state folder whose it is, so that it can be found again once the worktree has another path. */
export function noteWorktree(dir: string, root: string): void {
  if (readOrigin(dir)?.root === root || !existsSync(root)) return;
  writeFileSync(join(dir, 'worktree.json'), JSON.stringify({ root, identity: identify(statSync(root)) }));
}

/** If the worktree was renamed, makes the state folder that it had before the one at `dir`. */
export function followWorktree(dir: string, root: string): void {
  const stats = statSync(root);
  // Without a time of birth, a new folder could pass for one that was deleted.
  if (existsSync(dir) || stats.birthtimeMs === 0) return;
  for (const old of readdirSync(dirname(dir)).map((name) => join(dirname(dir), name))) {
    const origin = readOrigin(old);
    if (origin?.identity !== identify(stats) || lockOwner(old)) continue;
    renameSync(old, dir);
    const journal = join(dir, 'run', 'journal.jsonl');
    if (!existsSync(journal)) return;
    const text = readFileSync(journal, 'utf8').replaceAll(JSON.stringify(origin.root), () => JSON.stringify(root));
    writeFileAtomic.sync(
      journal,
      text.replaceAll(old, () => dir),
    );
    return;
  }
}

function readOrigin(dir: string): Origin | undefined {
  return readLines<Origin>(join(dir, 'worktree.json'))[0];
}
