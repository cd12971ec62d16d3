import { isComplete, type Program } from '../../workflow/program.ts';
import { openRepository } from '../../workspace/repository.ts';
import { hasTree } from '../../workspace/trees.ts';
import { takeFirstSnapshot } from '../leftovers.ts';
import type { Session } from '../session.ts';
import { measureChange } from '../start/starting-point.ts';

/** The specification of a complete program, if the worktree is no longer the one that it was verified on. */
export async function outdatedWhole({ root, stateDir }: Session, program: Program): Promise<string | undefined> {
  const { spec, last } = program.whole;
  if (!last || !isComplete(program)) return undefined;
  const repository = await openRepository(root, stateDir);
  const { snapshot } = await takeFirstSnapshot(repository);
  if (!(await hasTree(repository, last.tree))) return spec;
  const { changed } = await measureChange(repository, { ...last.base, tree: last.tree }, snapshot, { path: spec });
  return changed.length > 0 ? spec : undefined;
}
