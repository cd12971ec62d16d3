import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../usage-error.ts';

export const SPEC_POSITIONAL = { type: 'string', default: 'IA.md', describe: 'The specification' } as const;
export const SPEC_OR_PROGRAM_POSITIONAL = { ...SPEC_POSITIONAL, describe: "The specification, or a program's folder" };

/** The commands that Veriloop prints name a specification from the root, and work from any folder. */
export function specPath(root: string, typed: string): string {
  return relativeToRoot(root, !existsSync(typed) && existsSync(resolve(root, typed)) ? resolve(root, typed) : typed);
}

/** A folder in place of a specification names a program. */
export function isFolder(root: string, spec: string): boolean {
  return existsSync(join(root, spec, '/'));
}

/** A path as the user typed it, made relative to the repository root. */
export function relativeToRoot(root: string, typed: string): string {
  const folder = dirname(resolve(typed));
  const path = relative(root, join(existsSync(folder) ? realpathSync(folder) : folder, basename(resolve(typed))));
  if (path.split(sep)[0] === '..') throw new UsageError(`${typed} is outside the repository, ${root}. Move it inside.`);
  return path;
}
