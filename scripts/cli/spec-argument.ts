import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Session } from '../engine/session.ts';
import type { Request } from '../engine/start/request.ts';
import { programAround, SPEC_NAME } from '../store/programs.ts';
import { UsageError } from '../usage-error.ts';
import { openRepository } from '../workspace/repository.ts';

export const SPEC_POSITIONAL = {
  type: 'string',
  describe: 'By default the one that the change works on, else IA.md unless that is finished',
} as const;
export const SPEC_OPTION = { type: 'boolean', describe: 'With --no-spec, no specification applies' } as const;
export const SPEC_OR_PROGRAM_POSITIONAL = {
  type: 'string',
  describe: "The specification, or a program's folder; by default IA.md, or the one that is unfinished",
} as const;

/** What `review` and `check` were told to judge by. */
export function specRequest(
  root: string,
  { specification, spec }: { specification?: string; spec?: boolean },
): Pick<Request, 'spec' | 'noSpec'> {
  if (specification === undefined) return { noSpec: spec === false };
  if (spec === false) throw new UsageError('Name a specification or pass --no-spec, but not both.');
  const path = specPath(root, specification);
  return { spec: isFolder(root, path) && existsSync(join(root, path, SPEC_NAME)) ? join(path, SPEC_NAME) : path };
}

/** What `run`, `start` or `confirm` is to work on. A folder names its program, or else its one specification. */
export async function taskRequest(
  { root, stateDir }: Session,
  verb: 'run' | 'confirm',
  { spec: typed, base }: { spec?: string; base?: string },
): Promise<{ spec: string; isPicked?: true } | { program: string }> {
  if (typed === undefined) {
    const { chooseTask } = await import('../engine/start/choose-spec.ts');
    const here = relativeToRoot(root, SPEC_NAME);
    const isInItsFolder = here !== SPEC_NAME && existsSync(SPEC_NAME);
    const spec = isInItsFolder ? here : await chooseTask(await openRepository(root, stateDir), verb, base);
    return { spec, isPicked: true };
  }
  const path = specPath(root, typed);
  if (!isFolder(root, path)) return { spec: path };
  const spec = join(path, SPEC_NAME);
  const isOneTask = path !== '' && existsSync(join(root, spec)) && programAround(root, spec) !== path;
  return isOneTask ? { spec } : { program: path };
}

/** The commands that Veriloop prints name a specification from the root, and work from any folder. */
export function specPath(root: string, typed: string): string {
  return relativeToRoot(root, !existsSync(typed) && existsSync(resolve(root, typed)) ? resolve(root, typed) : typed);
}

function isFolder(root: string, spec: string): boolean {
  return existsSync(join(root, spec, '/'));
}

/** A path as the user typed it, made relative to the repository root. */
export function relativeToRoot(root: string, typed: string): string {
  const folder = dirname(resolve(typed));
  const path = relative(root, join(existsSync(folder) ? realpathSync(folder) : folder, basename(resolve(typed))));
  if (path.split(sep)[0] === '..') throw new UsageError(`${typed} is outside the repository, ${root}. Move it inside.`);
  return path;
}
