import { existsSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { readCheckoutState } from './checkout-state.ts';
import { isInside } from './root.ts';

/** What git sets for its hooks and aliases; each would send a child's git to another checkout. */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|NAMESPACE|CONFIG|CONFIG_PARAMETERS|GRAFT_FILE|SHALLOW_FILE|QUARANTINE_PATH|REPLACE_REF_BASE)$/;
export const SEARCH_PATHS = ['PATH', 'VIRTUAL_ENV', 'PYTHONPATH', 'NODE_PATH'];

/** The environment for a child that must work in `cwd`, whatever started the controller. */
export function childEnvironment(cwd: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), PWD: cwd };
  const root = readCheckoutState(cwd)?.root;
  if (!root) return env;
  // An activated virtual environment would make a scratch checkout test the worktree's code.
  for (const name of SEARCH_PATHS.filter((name) => env[name])) {
    env[name] = env[name]
      ?.split(delimiter)
      .map((entry) => preferCheckout(entry, root, cwd))
      .join(delimiter);
  }
  return env;
}

function preferCheckout(entry: string, root: string, checkout: string): string {
  const counterpart = join(checkout, relative(root, entry));
  return isInside(root, entry) && existsSync(counterpart) ? counterpart : entry;
}
