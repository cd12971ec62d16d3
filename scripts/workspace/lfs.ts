import { createHash } from 'node:crypto';
import { constants, createReadStream, existsSync, lstatSync } from 'node:fs';
import { chmod, copyFile, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { git, splitRecords } from './git.ts';
import type { Repository } from './repository.ts';
import { readTreeFile } from './trees.ts';

const MAX_POINTER_BYTES = 1024;

/** The files of an index that Git LFS manages. LFS itself never runs: it would write to `.git` and use the network. */
export async function listLfsFiles(repo: Repository, index: string, workTree: string): Promise<string[]> {
  if (!repo.user.settings.has('filter.lfs.clean') && !existsSync(lfsStore(repo))) return [];
  return splitRecords(await git(repo, ['ls-files', '-z', ':(attr:filter=lfs)'], { index, workTree }));
}

/** Whether the worktree's file is just the content that `pointer` names. */
export async function matchesPointer(repo: Repository, pointer: string, path: string): Promise<boolean> {
  const digest = parsePointer(pointer);
  return digest !== undefined && (await hashFile(join(repo.root, path))) === digest;
}

/** Replaces each pointer among `paths` in `dir` by its content, where this machine has it. */
export async function fillPointers(repo: Repository, dir: string, paths: string[]): Promise<void> {
  for (const path of paths) {
    const file = join(dir, path);
    const stats = lstatSync(file);
    if (!stats.isFile() || stats.size > MAX_POINTER_BYTES) continue;
    const content = await findContent(repo, await readFile(file, 'utf8'), path);
    if (!content) continue;
    await copyFile(content, file, constants.COPYFILE_FICLONE);
    await chmod(file, stats.mode);
  }
}

/** Whether `path` in `tree` is a pointer to content that this machine lacks. */
export async function lacksContent(repo: Repository, tree: string, path: string): Promise<boolean> {
  const stats = lstatSync(join(repo.root, path), { throwIfNoEntry: false });
  if (stats && stats.size > MAX_POINTER_BYTES) return false;
  const pointer = (await readTreeFile(repo, tree, path)) ?? '';
  return parsePointer(pointer) !== undefined && !(await findContent(repo, pointer, path));
}

async function findContent(repo: Repository, pointer: string, path: string): Promise<string | null> {
  const digest = parsePointer(pointer);
  if (!digest) return null;
  const stored = join(lfsStore(repo), 'objects', digest.slice(0, 2), digest.slice(2, 4), digest);
  if (existsSync(stored)) return stored;
  return (await matchesPointer(repo, pointer, path)) ? join(repo.root, path) : null;
}

function lfsStore(repo: Repository): string {
  return resolve(repo.user.commonDir, repo.user.settings.get('lfs.storage') ?? 'lfs');
}

function parsePointer(text: string): string | undefined {
  return /^version https:\/\/git-lfs.*\r?\noid sha256:([0-9a-f]{64})/.exec(text)?.[1];
}

async function hashFile(path: string): Promise<string | null> {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return null;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}
