import { existsSync, lstatSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import glob from 'fast-glob';
import { digestOfJson } from '../digest.ts';
import { readCheckoutState, writeCheckoutState } from './checkout-state.ts';
import { copyPath } from './copy.ts';
import { queryGit, splitRecords } from './git.ts';
import { listRepositories } from './nested.ts';
import { removeFolder, withAccess } from './remove.ts';
import { repoint } from './repoint.ts';
import type { Repository } from './repository.ts';
import { listSecretFiles } from './secret-files.ts';

export const DEFAULT_CARRY = ['node_modules', '.venv', 'venv'];
const LOCKFILES = ['*.lock', '*.lockb', '*-lock.{json,yaml}', 'npm-shrinkwrap.json', 'requirements*.txt', 'go.sum'];
const PACKAGES = ['*', '@*/*', '.pnpm/*', 'lib/*/site-packages/*'];
const MANIFESTS = ['*/package.json', '@*/*/package.json', '.package-lock.json', 'lib/*/site-packages/*.pth'];

/** Gives a synced checkout its own copy of the worktree's ignored dependency folders, unless the copy is current. */
export async function carryDependencies(repo: Repository, dir: string, carry: string[] | undefined): Promise<void> {
  const state = readCheckoutState(dir);
  if (!state) throw new Error(`${dir} is not a scratch checkout yet.`);
  const paths = await findIgnored(repo, carry);
  for (const path of new Set([...Object.keys(state.carried), ...paths])) {
    const isWanted = paths.includes(path);
    if (isWanted && state.carried[path] === (await stampCarried(repo, dir, path))) continue;
    // Forgotten first, so that a copy cut short is never taken for a whole one.
    delete state.carried[path];
    writeCheckoutState(dir, state);
    await removeFolder(join(dir, path));
    if (!isWanted) continue;
    await copy(repo, dir, path);
    state.carried[path] = await stampCarried(repo, dir, path);
    writeCheckoutState(dir, state);
  }
}

/** Has the next `carryDependencies` copy every folder again. */
export function forgetCarried(dir: string): void {
  const state = readCheckoutState(dir);
  if (state)
    writeCheckoutState(dir, {
      ...state,
      carried: Object.fromEntries(Object.keys(state.carried).map((path) => [path, ''])),
    });
}

/** The ignored paths that bear one of `names`, or lie in a partly tracked folder that does. */
async function findIgnored(outermost: Repository, carry = DEFAULT_CARRY): Promise<string[]> {
  if (carry.length === 0) return [];
  const list = (repo: Repository, prefix: string) => listIgnored(repo, prefix, carry !== DEFAULT_CARRY);
  const names = carry.map((name) => posix.join('/', name, '/'));
  const found: string[] = [];
  const [[, ...nested], own] = await Promise.all([listRepositories(outermost), list(outermost, '')]);
  const inNested = await Promise.all(nested.map(({ repo, prefix }) => list(repo, prefix)));
  for (const path of [own, ...inNested].flat()) {
    if (names.some((name) => path.includes(name))) found.push(path);
    else found.push(...names.filter((name) => name.startsWith(path)));
  }
  const outer: string[] = [];
  for (const path of found.sort()) if (!outer.some((other) => path.startsWith(other))) outer.push(path);
  return outer.map((path) => path.slice(1, -1)).filter((path) => existsSync(join(outermost.root, path)));
}

/** Untracked secrets are missing from a checkout just as ignored files are, but only a config can name one. */
async function listIgnored(repo: Repository, prefix: string, withSecrets: boolean): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const [ignored, secrets] = await Promise.all([
    queryGit(repo.root, args),
    withSecrets ? listSecretFiles(repo.root) : [],
  ]);
  return [...splitRecords(ignored), ...secrets].map((entry) => posix.join('/', prefix, entry, '/'));
}

/** Covers the copy as well as its source, since an agent may install or remove packages in the checkout. */
async function stampCarried(repo: Repository, dir: string, path: string): Promise<string> {
  const source = join(repo.root, path);
  const parts = await Promise.all([
    stampFiles(repo.root, LOCKFILES),
    stampFiles(dirname(source), LOCKFILES),
    listInstalled(source),
    listInstalled(join(dir, path)),
  ]);
  return digestOfJson(parts);
}

async function listInstalled(path: string): Promise<unknown> {
  if (!existsSync(path)) return null;
  if (!statSync(path).isDirectory()) return stamp(path);
  const packages = await glob(PACKAGES, {
    cwd: path,
    onlyFiles: false,
    suppressErrors: true,
    ignore: ['**/__pycache__'],
  });
  return [lstatSync(path).isSymbolicLink(), packages.sort(), await stampFiles(path, MANIFESTS)];
}

/** Links are not followed: they lead to workspace packages, whose files change with every tree. */
async function stampFiles(cwd: string, patterns: string[]): Promise<string[]> {
  const names = await glob(patterns, { cwd, followSymbolicLinks: false, suppressErrors: true });
  return names.sort().map((name) => `${name} ${stamp(join(cwd, name))}`);
}

function stamp(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${mtimeMs}`;
}

async function copy(repo: Repository, dir: string, path: string): Promise<void> {
  const source = await realpath(join(repo.root, path));
  const destination = join(dir, path);
  await copyPath(source, destination);
  if (!statSync(destination).isDirectory()) return;
  await withAccess(destination, () => repoint({ from: source, to: destination }, { from: repo.root, to: dir }));
}
