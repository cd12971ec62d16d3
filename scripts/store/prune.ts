import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import glob, { type Entry } from 'fast-glob';
import { digestOf } from '../digest.ts';
import type { Run } from '../workflow/run.ts';
import { git } from '../workspace/git.ts';
import { localStore, readLocalFiles } from '../workspace/local-files.ts';
import type { Repository } from '../workspace/repository.ts';
import { type KeptTree, listKeptTrees, replaceKeptTrees } from './kept-trees.ts';

/** Below this, nothing is worth the search. */
const UNPRUNED_BYTES = 16 * 2 ** 20;
const KEPT_RUNS = 20;
const PINNED_MS = 90 * 24 * 60 * 60 * 1000;

/** Notes the trees that the task's next command may go on from, in place of those of its last. */
export function pinTrees(stateDir: string, { start, frozen }: Run): void {
  const trees = [start.base, start.snapshot, start.history.previous, frozen].flatMap((each) => each?.tree ?? []);
  mkdirSync(join(stateDir, 'pins'), { recursive: true });
  writeFileSync(join(stateDir, 'pins', digestOf(start.task.name)), trees.join('\n'));
}

/** Deletes the content that no recent run or task needs. What was written after `began` may be another command's, and stays. */
export async function pruneState(repository: Repository, began: string): Promise<void> {
  const { stateDir, objectDir } = repository;
  const [objects, local] = [
    listStored(objectDir, ['[0-9a-f][0-9a-f]/*', 'pack/pack-*']),
    listStored(localStore(repository), ['*']),
  ];
  if ([...objects, ...local].reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) < UNPRUNED_BYTES) return;

  const kept = dropOldRuns(stateDir);
  const pins = listStored(join(stateDir, 'pins'), ['*']).filter((pin) => !isOlder(pin, Date.now() - PINNED_MS));
  const roots = [...kept.map(({ tree }) => tree), ...pins.map(({ path }) => readFileSync(path, 'utf8'))];
  const args = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const needed = new Set(
    (await git(repository, args, { input: roots.map((root) => `${root}\n`).join('') })).split('\n'),
  );
  for (const { local: list } of kept) {
    if (!list || needed.has(list)) continue;
    needed.add(list);
    for (const file of Object.values(readLocalFiles(repository, list).files))
      if ('digest' in file) needed.add(file.digest);
  }

  for (const { path, name } of local) if (!needed.has(name)) rmSync(path, { force: true });
  for (const { path, name } of objects.filter((object) => isOlder(object, Date.parse(began)))) {
    if (!name.startsWith('pack-') && !needed.has(basename(dirname(path)) + name)) rmSync(path, { force: true });
    if (!name.endsWith('.idx')) continue;
    const listing = await git(repository, ['show-index'], { input: readFileSync(path, 'latin1'), encoding: 'latin1' });
    if (listing.split(' ').some((id) => needed.has(id))) continue;
    for (const ending of ['.idx', '.pack', '.rev']) rmSync(path.replace(/\.idx$/, ending), { force: true });
  }
}

function listStored(cwd: string, patterns: string[]): Entry[] {
  return glob.sync(patterns, { cwd, absolute: true, stats: true, suppressErrors: true });
}

function isOlder({ stats }: Entry, time: number): boolean {
  return (stats?.mtimeMs ?? 0) < time;
}

function dropOldRuns(stateDir: string): KeptTree[] {
  const all = listKeptTrees(stateDir);
  const oldest = all.filter(({ label }) => label === 'start').at(-KEPT_RUNS);
  const kept = oldest ? all.slice(all.indexOf(oldest)) : all;
  if (kept.length < all.length) replaceKeptTrees(stateDir, kept);
  return kept;
}
