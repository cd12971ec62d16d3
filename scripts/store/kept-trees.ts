import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { digestOfJson } from '../digest.ts';
import { typedId } from '../wording.ts';
import { appendLine, readLines } from './json-lines.ts';

/** A state of the worktree that `restore` can bring back. Together, oldest first, they say who made each edit. */
export interface KeptTree {
  /** When its run, or its `restore`, began. */
  at: string;
  /** The specification or task whose run kept it, or `restore`. */
  of: string;
  label: string;
  tree: string;
  /** Names the list of the files that the tree lacks. */
  local?: string;
  /** Whether a worker or a `restore` came next. What changed between any other tree and the next is the user's. */
  opens?: boolean;
  commit?: string | null;
  /** Empty where HEAD was detached. */
  branch?: string;
}

/** Oldest first. */
export function listKeptTrees(stateDir: string): KeptTree[] {
  return readLines(fileIn(stateDir));
}

export function keepTree(stateDir: string, kept: KeptTree): void {
  appendLine(fileIn(stateDir), kept);
}

export function replaceKeptTrees(stateDir: string, trees: KeptTree[]): void {
  writeFileAtomic.sync(fileIn(stateDir), trees.map((kept) => `${JSON.stringify(kept)}\n`).join(''));
}

/** What the user types. Two states can have one tree, and differ in their ignored files. */
export function idOf({ tree, local }: KeptTree): string {
  return typedId(local ? digestOfJson([tree, local]) : tree);
}

/** Whether the user made the edits that led to `trees[index]`. */
export function isByUser(trees: KeptTree[], index: number): boolean {
  const [previous, kept] = [trees[index - 1], trees[index] as KeptTree];
  return !previous || previous.at !== kept.at || previous.opens === false;
}

function fileIn(stateDir: string): string {
  return join(stateDir, 'trees.jsonl');
}
