import type { Base } from '../../schema/types.ts';
import { programOf } from '../../store/programs.ts';
import { finishedPieces, type Program } from '../../workflow/program.ts';
import { resolveBase } from '../../workspace/base.ts';
import type { Repository } from '../../workspace/repository.ts';
import { hasTree } from '../../workspace/trees.ts';
import { readProgram } from './read.ts';

/** The snapshot on which the last finished piece of this piece's program ended, if this machine has it. */
export async function endOfLastPiece(repository: Repository, spec: string): Promise<Base | null> {
  const folder = programOf(repository.root, spec);
  if (folder === null) return null;
  const earlier = finishedPieces(readProgram(repository.root, folder)).findLast((piece) => piece.spec !== spec);
  if (!earlier?.last || !(await hasTree(repository, earlier.last.tree))) return null;
  return { ref: `the end of ${earlier.name}`, commit: null, tree: earlier.last.tree };
}

/** Where the first piece to pass started, even if it has run again since. One that ran in another clone is known here by its commit. */
export async function startOfProgram(repository: Repository, program: Program): Promise<Base> {
  const passes = program.pieces.flatMap(({ history }) => history.filter(({ passed }) => passed));
  const base = passes.sort((a, b) => Date.parse(a.at) - Date.parse(b.at))[0]?.base;
  const known =
    base && (await hasTree(repository, base.tree)) ? base : await resolveBase(repository, base?.commit ?? undefined);
  return { ...known, ref: `the start of ${program.name}` };
}
