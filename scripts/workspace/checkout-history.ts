import { existsSync } from 'node:fs';
import { link, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { controlPath } from './checkout-state.ts';
import { git } from './git.ts';
import { copyIndex } from './index-file.ts';
import { type Repository, skeletonFiles } from './repository.ts';

/** Fixed, so that the same trees give the same commits and nothing tells one iteration from another. */
const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Veriloop'],
    [`GIT_${role}_EMAIL`, 'veriloop@localhost'],
    [`GIT_${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
);

/** Packs the two commits beside the checkout, each once, and drops the packs of any others. */
export async function packHistory(
  repo: Repository,
  dir: string,
  trees: { base: string; candidate: string },
): Promise<string> {
  const commit = async (args: string[]) => (await git(repo, ['commit-tree', ...args], { env: IDENTITY })).trim();
  const base = await commit([trees.base, '-m', 'base']);
  const candidate = await commit([trees.candidate, '-m', 'candidate', '-p', base]);
  const packs = controlPath(dir, 'packs');
  await Promise.all([
    packObjects(repo, join(packs, base), `${base}\n`),
    packObjects(repo, join(packs, candidate), `${candidate}\n^${base}\n`),
  ]);
  for (const name of await readdir(packs)) {
    if (name !== base && name !== candidate) await rm(join(packs, name), { recursive: true });
  }
  return candidate;
}

/** Makes the checkout's `.git` anew, which is surer than undoing what was done to it, and as quick. */
export async function rebuildGitFolder(repo: Repository, dir: string, head: string): Promise<void> {
  const gitDir = join(dir, '.git');
  await rm(gitDir, { recursive: true, force: true });
  const settings = ['hooksPath = .git/hooks', 'fsmonitor = ""', 'logAllRefUpdates = false'];
  const files = { ...skeletonFiles(repo.objectFormat, settings), 'refs/heads/candidate': `${head}\n` };
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(gitDir, name)), { recursive: true });
    await writeFile(join(gitDir, name), text);
  }
  await mkdir(join(gitDir, 'objects', 'pack'), { recursive: true });
  for (const commit of await readdir(controlPath(dir, 'packs'))) {
    const source = controlPath(dir, 'packs', commit, 'pack');
    for (const name of await readdir(source)) await link(join(source, name), join(gitDir, 'objects', 'pack', name));
  }
  await copyIndex(controlPath(dir, 'candidate-index'), join(gitDir, 'index'));
}

async function packObjects(repo: Repository, destination: string, revisions: string): Promise<void> {
  if (existsSync(destination)) return;
  const draft = `${destination}.draft`;
  await mkdir(join(draft, 'pack'), { recursive: true });
  await git(repo, ['pack-objects', '--quiet', '--revs', '--window=0', join(draft, 'pack', 'pack')], {
    input: revisions,
    env: { GIT_OBJECT_DIRECTORY: draft, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(repo.objectDir) },
  });
  await rename(draft, destination);
}
