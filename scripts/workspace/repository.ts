import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { digestOf } from '../digest.ts';
import { UsageError } from '../usage-error.ts';
import { queryGit, splitRecords } from './git.ts';

/** A worktree, and the private git repository through which it is read. */
export interface Repository {
  root: string;
  stateDir: string;
  gitDir: string;
  objectDir: string;
  objectFormat: string;
  /** The user's own repository, which is only ever read. */
  user: { gitDir: string; commonDir: string; shallow: boolean; settings: Map<string, string> };
  /** Objects that this process has already put out of reach of the user's `git gc`. */
  keptObjects: Set<string>;
  /** What `gitOnce` remembers. */
  answers: Map<string, string>;
}

/** The only settings taken over: they say which files count, and how one on disk maps to a blob. */
const WORKTREE_SETTINGS =
  /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|attributesfile)$/;
const PRIVATE_SETTINGS = ['bare = true', 'quotepath = false', 'safecrlf = false', 'splitindex = false'];

export function openRepository(root: string, stateDir: string): Promise<Repository> {
  return open(root, stateDir, join(stateDir, 'git'));
}

/** A submodule or nested repository. It shares its parent's objects, so its trees can be grafted into the parent's. */
export async function openNested(parent: Repository, path: string): Promise<Repository | null> {
  const root = join(parent.root, path);
  if (!existsSync(join(root, '.git'))) return null;
  const name = digestOf(root).slice(0, 16);
  return open(root, parent.stateDir, join(parent.stateDir, 'git', 'nested', name));
}

/** The least that git accepts as a repository, by file name. */
export function skeletonFiles(objectFormat: string, coreSettings: string[]): Record<string, string> {
  const isDefault = objectFormat === 'sha1';
  const extensions = isDefault ? [] : ['[extensions]', `objectformat = ${objectFormat}`];
  const config = ['[core]', `repositoryformatversion = ${isDefault ? 0 : 1}`, ...coreSettings, ...extensions];
  return { HEAD: 'ref: refs/heads/candidate\n', config: `${config.join('\n')}\n`, 'refs/.keep': '' };
}

async function open(root: string, stateDir: string, gitDir: string): Promise<Repository> {
  const { objectFormat, ...user } = await inspect(root);
  const objectDir = join(stateDir, 'git', 'objects');
  const settings = [...user.settings]
    .filter(([key]) => WORKTREE_SETTINGS.test(key))
    .map(([key, value]) => `${key.slice('core.'.length)} = ${JSON.stringify(value)}`);
  await updateFiles(gitDir, {
    ...skeletonFiles(objectFormat, [...PRIVATE_SETTINGS, ...settings]),
    'info/exclude': await readIfPresent(join(user.commonDir, 'info', 'exclude')),
    // This file outranks every .gitattributes, so none can hide a text file's diff.
    'info/attributes': `${await readIfPresent(join(user.commonDir, 'info', 'attributes'))}\n* !diff\n`,
  });
  await borrowObjects(objectDir, join(user.commonDir, 'objects'));
  return { root, stateDir, gitDir, objectDir, objectFormat, user, keptObjects: new Set(), answers: new Map() };
}

async function inspect(root: string): Promise<Repository['user'] & { objectFormat: string }> {
  const [facts, config] = await Promise.all([
    queryGit(root, ['rev-parse', '--git-dir', '--git-common-dir', '--is-shallow-repository', '--show-object-format']),
    queryGit(root, ['config', '--list', '-z']),
  ]).catch((error: Error) => {
    throw new UsageError(error.message);
  });
  const [gitDir = '', commonDir = '', shallow, objectFormat = ''] = facts.split('\n');
  const settings = splitRecords(config).map((record): [string, string] => {
    const [key = '', value = 'true'] = record.split('\n');
    return [key, value];
  });
  return {
    gitDir: resolve(root, gitDir),
    commonDir: resolve(root, commonDir),
    shallow: shallow === 'true',
    settings: new Map(settings),
    objectFormat,
  };
}

/** Other processes may be reading the same repository. */
async function updateFiles(dir: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const path = join(dir, name);
    if (existsSync(path) && (await readFile(path, 'utf8')) === text) continue;
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, text, { fsync: false });
  }
}

async function borrowObjects(objectDir: string, source: string): Promise<void> {
  const alternates = join(objectDir, 'info', 'alternates');
  if ((await readIfPresent(alternates)).split('\n').includes(source)) return;
  await mkdir(dirname(alternates), { recursive: true });
  await appendFile(alternates, `${source}\n`);
}

async function readIfPresent(path: string): Promise<string> {
  return existsSync(path) ? readFile(path, 'utf8') : '';
}
