import { type Journal, openJournal } from '../store/journal.ts';
import { stateDir } from '../store/state-dir.ts';
import { findRoot } from '../workspace/root.ts';

/** One command's view of a worktree and its current run. */
export interface Session {
  root: string;
  stateDir: string;
  journal: Journal;
}

export function openSession(cwd: string = process.cwd()): Session {
  const root = findRoot(cwd);
  const state = stateDir(root);
  return { root, stateDir: state, journal: openJournal(state) };
}
