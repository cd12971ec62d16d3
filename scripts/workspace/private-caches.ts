import { existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import glob from 'fast-glob';
import { controlPath } from './checkout-state.ts';
import { isInside } from './root.ts';

/** A folder that a tool has to write to. */
interface Cache {
  variable: string;
  /** Below the home folder, where the variable is not set. */
  folder: string;
  /** Globs for the entries of the user's own folder that the tool still reads. */
  linked: string[];
}

const CACHES: Cache[] = [
  { variable: 'XDG_CACHE_HOME', folder: '.cache', linked: ['*/*', '!{uv,pip,go-build,yarn,pnpm,veriloop}/*'] },
  { variable: 'GOCACHE', folder: '.cache/go-build', linked: [] },
  {
    variable: 'npm_config_cache',
    folder: '.npm',
    linked: ['_cacache/content-v*'],
  },
  { variable: 'BUN_INSTALL_CACHE_DIR', folder: '.bun/install/cache', linked: ['*@*', '*.npm'] },
  {
    variable: 'UV_CACHE_DIR',
    folder: '.cache/uv',
    linked: ['archive-v*', 'simple-v*/*', 'wheels-v*/{pypi,index/*}/*/!(*.lock)'],
  },
  { variable: 'CARGO_HOME', folder: '.cargo', linked: ['bin', 'config{,.toml}', 'registry/{index,cache}', 'git/db'] },
  {
    variable: 'GRADLE_USER_HOME',
    folder: '.gradle',
    linked: ['gradle.properties', 'init.{d,gradle,gradle.kts}', '{jdks,wrapper/dists/*/*}/!(*.lck|*.lock)'],
  },
];
/** Where package managers put what they download, on Linux and on macOS. */
const DOWNLOAD_FOLDERS = [
  '{.cache,Library/Caches}/{uv,pip,pypoetry,go-build,yarn,Yarn,pnpm,node,node-gyp,deno}',
  '{.npm,.bun/install/cache,.yarn/berry,.local/share/pnpm/store,Library/pnpm/store}',
  '{.cargo/registry,.cargo/git,go/pkg,.m2/repository,.gradle}',
];
const DOWNLOAD_VARIABLES = ['npm_config_cache', 'UV_CACHE_DIR', 'GOCACHE', 'GOMODCACHE', 'GRADLE_USER_HOME'];

/**
 * Gives build tools caches beside a scratch checkout, for a sandbox in which the user's own are read-only. What the user
 * has downloaded is linked in, not copied. Returns the folder, and the variables that send the tools there.
 */
export function preparePrivateCaches(checkout: string): { dir: string; env: NodeJS.ProcessEnv } {
  const dir = controlPath(checkout, 'sandbox-cache');
  const env: NodeJS.ProcessEnv = {};
  mkdirSync(dir, { recursive: true });
  for (const { variable, folder, linked } of CACHES) {
    const source = userFolder(variable, folder);
    for (const path of glob.sync(linked, { cwd: source, onlyFiles: false, suppressErrors: true })) {
      link(join(source, path), dir, join(variable, path));
    }
    env[variable] = join(dir, variable);
  }
  const gradle = join(userFolder('GRADLE_USER_HOME', '.gradle'), 'caches');
  if (existsSync(join(gradle, 'modules-2'))) env.GRADLE_RO_DEP_CACHE = gradle;
  // uv would build the project again for its new path, with a build backend that it may have to download.
  if (existsSync(join(checkout, '.venv'))) env.UV_NO_SYNC = '1';
  return { dir, env };
}

/** The user's own package caches, which whoever adds a dependency to the worktree has to write to. */
export function findPackageCaches(): string[] {
  const options = { cwd: homedir(), absolute: true, onlyDirectories: true, suppressErrors: true };
  const moved = DOWNLOAD_VARIABLES.map((name) => process.env[name] ?? '').filter((path) => existsSync(path));
  return [...glob.sync(DOWNLOAD_FOLDERS, options), ...moved];
}

function userFolder(variable: string, folder: string): string {
  const { [variable]: named, XDG_CACHE_HOME: caches } = process.env;
  if (named) return named;
  return caches && dirname(folder) === '.cache' ? join(caches, basename(folder)) : join(homedir(), folder);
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
