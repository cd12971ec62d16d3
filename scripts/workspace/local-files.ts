import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { digestOf } from '../digest.ts';
import { CONFIG_FILE, RECORDS } from '../record-paths.ts';
import { forEachRecord, git, splitRecords, streamGit } from './git.ts';
import { withIndex } from './index-file.ts';
import { logFinder } from './own-logs.ts';
import { hasReportName, isUneditedReport } from './records.ts';
import type { Repository } from './repository.ts';

/** What a worktree holds beyond its snapshot, by path. */
export interface LocalFiles {
  /** Ignored files, untracked secrets and reports that the user has edited. */
  files: Record<string, LocalFile>;
  /** The permissions that git would not give back, also of files in the snapshot. */
  modes: Record<string, number>;
}

/** The digest of its content, which is stored; or, of one that is not, its size and time; or where a link leads. */
type LocalFile = { digest: string } | { stamp: string } | { link: string };

export const MAX_LOCAL_MEGABYTES = 100;
const MAX_LOCAL_FILES = 5000;
const PERMISSIONS = 0o777;
const USUAL_MODES = [0o644, 0o664, 0o755, 0o775];
const REBUILT_FOLDERS = `node_modules bower_components vendor Pods venv .venv .tox .nox *.egg-info .yarn .pnpm-store .terraform
  build _build dist out target obj .build .gradle .next .nuxt .svelte-kit .turbo .dart_tool DerivedData cmake-build-*
  __pycache__ .cache .*_cache .*-cache .hypothesis coverage htmlcov .nyc_output`;
const REBUILT_FILES = '*.pyc *.o *.class *.tsbuildinfo .eslintcache .coverage .DS_Store';
/** Patterns for the names of what a tool makes again. */
export const REBUILT = [...REBUILT_FOLDERS.split(/\s+/).map((name) => `${name}/`), ...REBUILT_FILES.split(' ')];
const PASSED_OVER = [...REBUILT, `/${RECORDS}/*`, `!/${CONFIG_FILE}`, `!/${RECORDS}/accepted/`];

/**
 * Stores the files that the snapshot `tree` lacks, smallest first, and gives the name of their list: none where it is
 * empty. `watched` are listed too, although the snapshot may have them by now.
 */
export async function keepLocalFiles(repo: Repository, tree: string, watched: string[]): Promise<string | undefined> {
  const [unusual, others] = await listPaths(repo, tree);
  const isLog = logFinder(repo);
  const paths = [...new Set([...others, ...watched])];
  const links = paths.flatMap((path) =>
    inspect(join(repo.root, path))?.isSymbolicLink() ? [[path, { link: describeLink(repo, path) }]] : [],
  );
  const found = inspectFiles(repo, paths)
    .filter(
      ([path]) =>
        !isLog(path) && !(hasReportName(path) && isUneditedReport(readFileSync(join(repo.root, path), 'utf8'))),
    )
    .sort(([, a], [, b]) => a.size - b.size);
  let room = MAX_LOCAL_MEGABYTES * 2 ** 20;
  const files = found.map(([path, { size, mtimeMs }], index): [string, LocalFile] => {
    room -= size;
    const content = room >= 0 && index < MAX_LOCAL_FILES && readIfAllowed(join(repo.root, path));
    return [path, content ? { digest: store(repo, content) } : { stamp: `${size} ${mtimeMs}` }];
  });
  const modes = [...unusual, ...found].map(([path, { mode }]) => [path, mode & PERMISSIONS]);
  if (modes.length + links.length === 0) return undefined;
  return store(
    repo,
    Buffer.from(JSON.stringify({ files: Object.fromEntries([...files, ...links]), modes: Object.fromEntries(modes) })),
  );
}

export function readLocalFiles(repo: Repository, name: string | undefined): LocalFiles {
  const list = name && readIfAllowed(join(localStore(repo), name));
  return list ? JSON.parse(list.toString()) : { files: {}, modes: {} };
}

/** The files of `before` that are gone or different in `after`. */
export function changedLocalFiles({ files: before }: LocalFiles, { files: after }: LocalFiles): string[] {
  return Object.keys(before).filter((path) => JSON.stringify(before[path]) !== JSON.stringify(after[path]));
}

export function isStored({ files }: LocalFiles, path: string): boolean {
  return 'digest' in (files[path] ?? {});
}

/** Whether writing a file at this path would destroy content that has no copy. */
export function isIrreplaceable({ files }: LocalFiles, path: string): boolean {
  return 'stamp' in (files[path] ?? {});
}

/** Puts these files back. The caller has stored what is in their place. */
export function restoreLocalFiles(repo: Repository, { files, modes }: LocalFiles, paths: string[]): void {
  for (const path of paths) {
    const content = readFileSync(join(localStore(repo), (files[path] as { digest: string }).digest));
    const file = join(repo.root, path);
    mkdirSync(dirname(file), { recursive: true });
    // A link in its place would be followed.
    if (inspect(file)?.isSymbolicLink()) rmSync(file);
    writeFileAtomic.sync(file, content, { mode: modes[path] });
  }
}

/** Gives these files of a snapshot the permissions that they had. */
export function restoreModes(repo: Repository, { modes }: LocalFiles, paths: string[]): void {
  const known = paths.filter((path) => Object.hasOwn(modes, path));
  for (const [path] of inspectFiles(repo, known)) chmodSync(join(repo.root, path), modes[path] as number);
}

/** Contents and lists, each under its digest. They are not git objects, so that no checkout can come to hold one. */
export function localStore({ stateDir }: Repository): string {
  return join(stateDir, 'files');
}

/** The files of the tree that have unusual permissions, and the paths that it lacks. */
function listPaths(repo: Repository, tree: string): Promise<[[string, Stats][], string[]]> {
  return withIndex(repo, async (index) => {
    await git(repo, ['read-tree', tree], { index });
    return Promise.all([listUnusual(repo, index), listOthers(repo, index, '')]);
  });
}

async function listUnusual(repo: Repository, index: string): Promise<[string, Stats][]> {
  const unusual: [string, Stats][] = [];
  await forEachRecord(streamGit(repo, ['ls-files', '-z'], { index, workTree: repo.root }), (path) => {
    const stats = inspect(`${repo.root}/${path}`);
    if (stats?.isFile() && !USUAL_MODES.includes(stats.mode & PERMISSIONS)) unusual.push([path, stats]);
  });
  return unusual;
}

/** Git lists a nested repository as one folder. One whose `.git` is a file is a linked worktree, with another's work in it. */
async function listOthers(repo: Repository, index: string, folder: string): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', ...PASSED_OVER.map((pattern) => `--exclude=${pattern}`)];
  const listing = await git(repo, args, { index, workTree: join(repo.root, folder) });
  const paths = splitRecords(listing).map((name) => folder + name);
  const nested = paths.filter((path) => path.endsWith('/') && inspect(join(repo.root, path, '.git'))?.isDirectory());
  const inside: string[][] = [];
  for (const path of nested) inside.push(await withIndex(repo, (empty) => listOthers(repo, empty, path)));
  return [...paths, ...inside.flat()];
}

/** A file outside the worktree can be written through a link, and is watched under no other name. */
function describeLink({ root }: Repository, path: string): string {
  const link = join(root, path);
  const target = existsSync(link) ? realpathSync(link) : null;
  const stats = target && !target.startsWith(`${root}/`) ? inspect(target) : null;
  return readlinkSync(link) + (stats?.isFile() ? ` ${stats.size} ${stats.mtimeMs}` : '');
}

function inspectFiles({ root }: Repository, paths: string[]): [string, Stats][] {
  return paths.flatMap((path) => {
    const stats = inspect(join(root, path));
    return stats?.isFile() ? [[path, stats]] : [];
  });
}

function inspect(path: string): Stats | null {
  try {
    return lstatSync(path);
  } catch {
    return null;
  }
}

function readIfAllowed(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch {
    return null;
  }
}

function store(repo: Repository, content: Buffer): string {
  const digest = digestOf(content);
  const file = join(localStore(repo), digest);
  mkdirSync(localStore(repo), { recursive: true });
  if (!existsSync(file)) writeFileAtomic.sync(file, content, { mode: 0o600, fsync: false });
  return digest;
}
