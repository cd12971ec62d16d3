import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import { commandsOf } from '../workflow/contract.ts';
import { isInside } from '../workspace/root.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

const PYTHON_PROJECT = ['pyproject.toml', 'setup.py', 'setup.cfg'];
/** The `bin` folder of an environment that a command names by its whole path, to call a program there or to activate it. */
const NAMED_BIN = /(?<![^\s"'=:])(~|\$HOME|\$\{HOME\})?(\/[^\s"':;&|]+\/bin)\b/g;
const TIMEOUT_MS = 10_000;
/** An editable install is a line on `sys.path`, or a map from packages to folders in a finder that setuptools wrote. */
const LIST_IMPORT_ROOTS = `
import os, sys
finders = [module for name, module in list(sys.modules.items()) if name.startswith('__editable__')]
mapped = [os.path.dirname(path) for finder in finders for path in getattr(finder, 'MAPPING', {}).values()]
for path in sys.path[1:] + mapped: print(os.path.realpath(path))`;

const importRoots = new Map<string, Promise<string[]>>();

/**
 * A Python environment outside the repository may import the project from the worktree, whichever tree is under test.
 * Gives the command with the checkout's own copies of those folders first on Python's path.
 */
export async function importFromCheckout(scratch: ScratchCheckout, command: string): Promise<string> {
  const { root, stateDir } = scratch.repository;
  if (!PYTHON_PROJECT.some((name) => existsSync(join(root, name)))) return command;
  const asked = listInterpreters(scratch).map((python) => {
    const key = `${root}\0${python}`;
    if (!importRoots.has(key)) importRoots.set(key, listImportRoots(python, root, stateDir));
    return importRoots.get(key) ?? [];
  });
  const folders = [...new Set((await Promise.all(asked)).flat())].map((folder) => join(scratch.cwd, folder));
  if (folders.length === 0) return command;
  const quoted = `'${folders.join(':').replaceAll("'", "'\\''")}'`;
  return `export PYTHONPATH=\${PYTHONPATH:+$PYTHONPATH:}${quoted}; ${command}`;
}

/** An interpreter is asked outside the sandbox, so only checks that run outside it may name one. */
function listInterpreters({ contract, confined }: ScratchCheckout): string[] {
  const named = (confined ? [] : commandsOf(contract.criteria))
    .flatMap((command) => [...command.matchAll(NAMED_BIN)])
    .map(([, home, bin = '']) => join(home ? homedir() : '', bin, 'python'));
  return [...named.filter((python) => existsSync(python)), 'python3'];
}

/** The folders of the worktree from which an interpreter imports. It is asked where no file of a branch can answer. */
async function listImportRoots(python: string, root: string, cwd: string): Promise<string[]> {
  const options = { cwd, reject: false, stdin: 'ignore', timeout: TIMEOUT_MS } as const;
  const { stdout = '' } = await execa(python, ['-E', '-c', LIST_IMPORT_ROOTS], options);
  const folders = stdout
    .split('\n')
    .filter((path) => path && isInside(root, path) && !/\/lib(?:64)?\/python\d/.test(path));
  return folders.map((path) => relative(root, path));
}
