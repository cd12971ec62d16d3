import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Target } from '../workflow/facts.ts';
import { controlPath } from './checkout-state.ts';
import { writeFolder } from './folder.ts';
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
export async function packHistory(repo: Repository, dir: string, trees: Target): Promise<string> {
  const packs = controlPath(dir, 'packs');
  const names = { base: trees.base, candidate: `${trees.base}-${trees.candidate}` };
  const base = await packCommit(repo, join(packs, names.base), trees.base);
  const candidate = await packCommit(repo, join(packs, names.candidate), trees.candidate, base);
  for (const name of readdirSync(packs)) {
    if (name !== names.base && name !== names.candidate) rmSync(join(packs, name), { recursive: true });
  }
  return candidate;
}

/** Makes the checkout's `.git` anew, which is surer than undoing what was done to it, and as quick. */
export async function rebuildGitFolder(repo: Repository, dir: string, head: string): Promise<void> {
  const gitDir = join(dir, '.git');
  rmSync(gitDir, { recursive: true, force: true });
  const settings = ['hooksPath = .git/hooks', 'fsmonitor = ""', 'logAllRefUpdates = false'];
  writeFolder(gitDir, { ...skeletonFiles(repo.objectFormat, settings), 'refs/heads/candidate': `${head}\n` });
  mkdirSync(join(gitDir, 'objects', 'pack'), { recursive: true });
  for (const commit of readdirSync(controlPath(dir, 'packs'))) {
    const source = controlPath(dir, 'packs', commit, 'pack');
    for (const name of readdirSync(source)) linkSync(join(source, name), join(gitDir, 'objects', 'pack', name));
  }
  await copyIndex(controlPath(dir, 'candidate-index'), join(gitDir, 'index'));
}

/** Commits `tree` and packs what its parent lacks, unless that is done. Returns the commit. */
async function packCommit(repo: Repository, destination: string, tree: string, parent?: string): Promise<string> {
  if (existsSync(destination)) return readFileSync(join(destination, 'commit'), 'utf8');
  const details = parent ? ['-m', 'candidate', '-p', parent] : ['-m', 'base'];
  const commit = (await git(repo, ['commit-tree', tree, ...details], { env: IDENTITY })).trim();
  const draft = `${destination}.draft`;
  mkdirSync(join(draft, 'pack'), { recursive: true });
  await git(repo, ['pack-objects', '--quiet', '--revs', '--window=0', join(draft, 'pack', 'pack')], {
    input: parent ? `${commit}\n^${parent}\n` : `${commit}\n`,
    env: { GIT_OBJECT_DIRECTORY: draft, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(repo.objectDir) },
  });
  writeFileSync(join(draft, 'commit'), commit);
  renameSync(draft, destination);
  return commit;
}
