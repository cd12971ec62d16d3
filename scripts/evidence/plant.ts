import type { Repository } from '../workspace/repository.ts';
import { readTreeFile, rewriteFiles } from '../workspace/trees.ts';

/** Each statement builds it from two parts, so that a tool which only quotes the source never prints it. */
export const PLANTED_MESSAGE = 'veriloop-planted-failure';

const FAILURES: [RegExp, string][] = [
  [/\.[cm]?[jt]sx?$/, "throw new Error(['veriloop', 'planted-failure'].join('-'));\n"],
  [/\.py$/, 'raise RuntimeError("-".join(["veriloop", "planted-failure"]))\n'],
  [/\.(?:ba)?sh$/, "printf '%s-%s\\n' veriloop planted-failure >&2\nexit 1\n"],
];
/** Python tests that can be run as a script end with this. */
const MAIN_BLOCK = /^if __name__ *==/m;
/** A test that may end or skip itself, or catch every error, need not show a failure on its last line. */
const ENDS_ITSELF =
  /\bexit\(|(?:^|[;&|{])\s*(?:exit|exec)(?: |$)|^return\b|uncaughtException|importorskip|allow_module_level|SkipTest|unittest\.main/m;
const SYNTAX_ERROR = ')(\n';

/** Those of these tests whose last line is known to run, in a language in which a failure can be written. */
export async function findPlantable(repository: Repository, tree: string, paths: string[]): Promise<string[]> {
  const plantable: string[] = [];
  for (const path of paths.filter(failureFor)) {
    if (!ENDS_ITSELF.test(await readBody(repository, tree, path))) plantable.push(path);
  }
  return plantable;
}

/** The tree with a failure at the end of each of these tests, after all that they load. */
export function plantFailures(repository: Repository, tree: string, paths: string[]): Promise<string> {
  return rewriteFiles(
    repository,
    tree,
    paths,
    async (path) => `${await readBody(repository, tree, path)}\n${failureFor(path)}`,
  );
}

/** The tree with each of these tests replaced by a failure that loads nothing. */
export function plantFailuresAlone(repository: Repository, tree: string, paths: string[]): Promise<string> {
  return rewriteFiles(repository, tree, paths, async (path) => failureFor(path));
}

/** The tree with a syntax error in front of each of these programs. All their text is still there. */
export function makeUnloadable(repository: Repository, tree: string, paths: string[]): Promise<string> {
  return rewriteFiles(repository, tree, paths, async (path) =>
    ((await readTreeFile(repository, tree, path)) ?? '').replace(/^(?:#!.*\n)?/, `$&${SYNTAX_ERROR}`),
  );
}

/** The tree with nothing but a syntax error in each of these files. */
export function destroyFiles(repository: Repository, tree: string, paths: string[]): Promise<string> {
  return rewriteFiles(repository, tree, paths, async () => SYNTAX_ERROR);
}

async function readBody(repository: Repository, tree: string, path: string): Promise<string> {
  return ((await readTreeFile(repository, tree, path)) ?? '').split(MAIN_BLOCK)[0] ?? '';
}

function failureFor(path: string): string {
  return FAILURES.find(([name]) => name.test(path))?.[1] ?? '';
}
