// Replays a repository's last commits through `veriloop check`, with no specification and no config. Merged commits
// are mostly good, so each that is stopped is either a real catch or a needless stop, and is printed for you to read.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { cloneWithDependencies, listSourceCommits } from './clone.ts';
import { describeReplay, type Replay, replayCommit, summarize } from './replay.ts';

const [repository, typedCount] = process.argv.slice(2);
const count = Number(typedCount);
if (!repository || !Number.isInteger(count) || count < 1) {
  console.error('Usage: tsx bench/history/main.ts <local repository> <number of commits>. It runs their code.');
  process.exit(2);
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'veriloop-history-')));
try {
  const clone = await cloneWithDependencies(resolve(repository), folder);
  const replays: Replay[] = [];
  for (const commit of await listSourceCommits(clone, count)) {
    const replay = await replayCommit(clone, commit);
    replays.push(replay);
    console.log(describeReplay(replay));
  }
  console.log(`\n${summarize(replays)}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
