import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import { isInside } from '../workspace/root.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

const PYTHON_PROJECT = ['pyproject.toml', 'setup.py', 'setup.cfg'];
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
export async function importFromCheckout({ repository, cwd }: ScratchCheckout, command: string): Promise<string> {
  const { root, stateDir } = repository;
  if (!PYTHON_PROJECT.some((name) => existsSync(join(root, name)))) return command;
  if (!importRoots.has(root)) importRoots.set(root, listImportRoots(root, stateDir));
  const folders = ((await importRoots.get(root)) ?? []).map((folder) => join(cwd, folder));
  if (folders.length === 0) return command;
  const quoted = `'${folders.join(':').replaceAll("'", "'\\''")}'`;
  return `export PYTHONPATH=\${PYTHONPATH:+$PYTHONPATH:}${quoted}; ${command}`;
}

/** The folders of the worktree from which the user's `python3` imports. It is asked where no file of a branch can answer. */
async function listImportRoots(root: string, cwd: string): Promise<string[]> {
  const options = { cwd, reject: false, stdin: 'ignore', timeout: TIMEOUT_MS } as const;
  const { stdout = '' } = await execa('python3', ['-E', '-c', LIST_IMPORT_ROOTS], options);
  const folders = stdout
    .split('\n')
    .filter((path) => path && isInside(root, path) && !/\/lib(?:64)?\/python\d/.test(path));
  return [...new Set(folders.map((path) => relative(root, path)))];
}
