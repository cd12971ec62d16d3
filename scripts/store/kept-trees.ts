import { join } from 'node:path';
import { appendLine, readLines } from './json-lines.ts';

/** A state of the worktree that `restore` can bring back. */
export interface KeptTree {
  at: string;
  /** The specification or task whose run kept it, or `restore`. */
  of: string;
  label: string;
  tree: string;
}

/** Oldest first. */
export function listKeptTrees(stateDir: string): KeptTree[] {
  return readLines(fileIn(stateDir));
}

export function keepTrees(stateDir: string, trees: KeptTree[]): void {
  const known = new Set(listKeptTrees(stateDir).map((kept) => JSON.stringify(kept)));
  for (const kept of trees) {
    if (!known.has(JSON.stringify(kept))) appendLine(fileIn(stateDir), kept);
  }
}

function fileIn(stateDir: string): string {
  return join(stateDir, 'trees.jsonl');
}
