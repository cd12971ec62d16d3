import { readContract } from '../../spec/read.ts';
import { UsageError } from '../../usage-error.ts';
import { isComplete, nextInProgram, type Program } from '../../workflow/program.ts';
import { openRepository } from '../../workspace/repository.ts';
import { takeSnapshot } from '../../workspace/snapshot.ts';
import { hasTree } from '../../workspace/trees.ts';
import { unreportedRun } from '../current-run.ts';
import type { Session } from '../session.ts';
import { measureChange } from '../start/base.ts';
import { delivers, type Request } from '../start/request.ts';
import { readProgram } from './read.ts';

/** The run that a request starts or resumes with. Null where it names a program that has nothing left to run. */
export async function firstRun(session: Session, request: Request): Promise<Request | null> {
  if (request.program === undefined) return request;
  const program = readProgram(session.root, request.program);
  readContract(session.root, program.whole.spec);
  const current = unreportedRun(session);
  const unfinished = request.host && current?.result ? undefined : current?.run.start.contract.path;
  const spec = unfinished?.startsWith(`${program.folder}/`)
    ? unfinished
    : (nextInProgram(program)?.spec ?? (await outdatedWhole(session, program, request)));
  if (!spec && request.hint)
    throw new UsageError(`${program.folder} has nothing left to run, so no worker would get the hint.`);
  return spec ? { ...request, spec } : null;
}

/**
 * The run of a program that follows the success of `done`. What the user said about an existing change was about the
 * first alone. It is never `done` again, as it would be if that run's record could not be written.
 */
export function runAfter({ root }: Session, { plan, host, program, spec: done }: Request): Request | null {
  const spec = program === undefined ? undefined : nextInProgram(readProgram(root, program))?.spec;
  return spec && spec !== done ? { plan, host, program, spec } : null;
}

/**
 * The specification of a complete program, if the worktree is no longer the one that it was verified on. A delivery
 * gets here only where the journal has no success to deliver, and the records cannot stand in for one.
 */
async function outdatedWhole(
  { root, stateDir }: Session,
  program: Program,
  { plan }: Request,
): Promise<string | undefined> {
  const { spec, last } = program.whole;
  if (!last || !isComplete(program)) return undefined;
  if (delivers(plan)) return spec;
  const repository = await openRepository(root, stateDir);
  const snapshot = await takeSnapshot(repository);
  if (!(await hasTree(repository, last.tree))) return spec;
  const { changed } = await measureChange(repository, { ...last.base, tree: last.tree }, snapshot, spec);
  return changed.length > 0 ? spec : undefined;
}
