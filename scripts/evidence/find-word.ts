import { gitOnce, splitRecords } from '../workspace/git.ts';
import type { Repository } from '../workspace/repository.ts';

/** The files of a tree that hold this text as a whole word. */
export function findWord(repository: Repository, tree: string, word: string): Promise<string[]> {
  return search(repository, tree, ['-Fw', '-e', word]);
}

/** The files of a tree with a line that matches this POSIX extended expression. */
export function findPattern(repository: Repository, tree: string, pattern: string): Promise<string[]> {
  return search(repository, tree, ['-E', '-e', pattern]);
}

/** The lines that match such an expression, of the files that match a glob. */
export function findLines(repository: Repository, tree: string, pattern: string, glob: string): Promise<string> {
  return gitOnce(repository, [tree], ['grep', '-hI', '-E', '-e', pattern, tree, '--', glob]).catch(() => '');
}

async function search(repository: Repository, tree: string, args: string[]): Promise<string[]> {
  const found = await gitOnce(repository, [tree], ['grep', '-lz', ...args, tree]).catch(() => '');
  return splitRecords(found).map((record) => record.slice(tree.length + 1));
}
