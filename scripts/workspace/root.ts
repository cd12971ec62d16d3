import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { UsageError } from '../usage-error.ts';

/** The real path of the worktree that holds `cwd`. An inherited GIT_DIR has no say. */
export function findRoot(cwd: string): string {
  for (let dir = realpathSync.native(cwd); ; dir = dirname(dir)) {
    if (holdsRepository(join(dir, '.git'))) return dir;
    if (dir === dirname(dir)) {
      throw new UsageError(`${cwd} is not in a git repository. Change to your project's folder, or run \`git init\`.`);
    }
  }
}

/** Codex's sandbox puts an empty `.git` folder wherever it starts. */
function holdsRepository(git: string): boolean {
  return existsSync(join(git, 'HEAD')) || statSync(git, { throwIfNoEntry: false })?.isFile() === true;
}

/** Whether the repository surely has no other worktree, which takes no call of git to tell. */
export function isOnlyWorktree(root: string): boolean {
  return existsSync(join(root, '.git', 'objects')) && !existsSync(join(root, '.git', 'worktrees'));
}

/** Whether the absolute `path` is `folder` or lies below it. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
