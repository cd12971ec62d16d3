import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { FindingDraft } from '../findings/draft.ts';
import { readTreeFile } from '../workspace/trees.ts';
import type { Change } from './guards/guard-input.ts';
import { isInert } from './paths.ts';

/** Where a check is green only in the worktree: the code files that it missed and that this change has git ignore. */
export async function findHiddenFiles({ scratch, changes }: Change, redOutput: string): Promise<FindingDraft[]> {
  const { repository, target } = scratch;
  const hidden: string[] = [];
  for (const { path } of changes.filter((change) => posix.basename(change.path) === '.gitignore')) {
    const read = async (tree: string): Promise<string[]> =>
      ((await readTreeFile(repository, tree, path)) ?? '').split(/\r?\n/);
    const [before, after] = await Promise.all([read(target.base), read(target.candidate)]);
    hidden.push(...after.filter((line) => !before.includes(line)).map((line) => posix.join(posix.dirname(path), line)));
  }
  return hidden
    .filter(
      (file) => !isInert(file) && redOutput.includes(posix.parse(file).name) && isFile(join(repository.root, file)),
    )
    .map((file) => ({
      source: 'guard',
      guard: 'scope',
      severity: 'major',
      title: 'The checks need a file that the change has git ignore',
      file,
      trigger: 'No clone and no reviewer would have it. Take it out of .gitignore, or have the check generate it.',
    }));
}

function isFile(path: string): boolean {
  try {
    return lstatSync(path).isFile();
  } catch {
    return false;
  }
}
