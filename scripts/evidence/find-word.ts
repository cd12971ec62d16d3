import { git, splitRecords } from '../workspace/git.ts';
import type { Repository } from '../workspace/repository.ts';

/** The files of a tree that hold this text as a whole word. */
export async function findWord(repository: Repository, tree: string, word: string): Promise<string[]> {
  const found = await git(repository, ['grep', '-lzFw', '-e', word, tree]).catch(() => '');
  return splitRecords(found).map((record) => record.slice(tree.length + 1));
}
