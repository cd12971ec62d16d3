import { existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { isInside } from './root.ts';

/** A folder that a tool has to write to. The globs name the entries of the user's own folder that it still reads. */
interface Cache {
  variable: string;
  /** Below the home folder, where the variable is not set. */
  folder: string;
  /** Settings and installed programs. */
  installed?: string[];
  /** Packages. A tool cannot add to a linked folder, so these are left out where it can download its own. */
  downloaded?: string[];
}

const CACHES: Cache[] = [
  { variable: 'XDG_CACHE_HOME', folder: '.cache', installed: ['*/*', '!{uv,pip,go-build,yarn,pnpm,veriloop}/*'] },
  { variable: 'GOCACHE', folder: '.cache/go-build' },
  {
    variable: 'npm_config_cache',
    folder: '.npm',
    downloaded: ['_cacache/{content,index}-v*', '_npx/*/{node_modules,*.json}'],
  },
  { variable: 'BUN_INSTALL_CACHE_DIR', folder: '.bun/install/cache', downloaded: ['*@*', '*.npm'] },
  {
    variable: 'UV_CACHE_DIR',
    folder: '.cache/uv',
    downloaded: ['{archive,simple}-v*/*', 'wheels-v*/{pypi,index/*}/*/!(*.lock)'],
  },
  {
    variable: 'CARGO_HOME',
    folder: '.cargo',
    installed: ['bin', 'config{,.toml}'],
    downloaded: ['registry/{index,cache}', 'git/db'],
  },
  {
    variable: 'GRADLE_USER_HOME',
    folder: '.gradle',
    installed: ['gradle.properties', 'init.{d,gradle,gradle.kts}', '{jdks,wrapper/dists/*/*}/!(*.lck|*.lock)'],
  },
];

/**
 * Gives build tools caches below `dir`, for a sandbox in which the user's own are read-only. What the user already has
 * is linked in, not copied. Returns the variables that send the tools there.
 */
export function preparePrivateCaches(dir: string, network: 'online' | 'offline'): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { GRADLE_RO_DEP_CACHE: join(userFolder('GRADLE_USER_HOME', '.gradle'), 'caches') };
  if (!existsSync(`${env.GRADLE_RO_DEP_CACHE}/modules-2`)) delete env.GRADLE_RO_DEP_CACHE;
  mkdirSync(dir, { recursive: true });
  for (const { variable, folder, installed = [], downloaded = [] } of CACHES) {
    const source = userFolder(variable, folder);
    const patterns = network === 'offline' ? [...installed, ...downloaded] : installed;
    for (const path of glob.sync(patterns, { cwd: source, onlyFiles: false, suppressErrors: true })) {
      link(join(source, path), dir, join(variable, path));
    }
    env[variable] = join(dir, variable);
  }
  // Go reads its modules from a read-only folder, and needs another only to add to them.
  return network === 'offline' ? env : { ...env, GOPATH: join(dir, 'GOPATH'), GOMODCACHE: join(dir, 'GOPATH/pkg/mod') };
}

function userFolder(variable: string, folder: string): string {
  const { [variable]: named, XDG_CACHE_HOME: caches } = process.env;
  return (
    named || (caches && folder.startsWith('.cache/') ? folder.replace('.cache', () => caches) : join(homedir(), folder))
  );
}

/** Sandboxed commands write to `dir` too, so a link that one of them left there must not lead us out of it. */
function link(source: string, dir: string, path: string): void {
  const destination = join(dir, path);
  let parent = dirname(destination);
  try {
    while (!lstatSync(parent, { throwIfNoEntry: false })) parent = dirname(parent);
    if (!isInside(realpathSync(dir), realpathSync(parent))) return;
    mkdirSync(dirname(destination), { recursive: true });
    symlinkSync(source, destination);
  } catch {
    // The place is taken, by an earlier link or by what a tool has put there since.
  }
}
