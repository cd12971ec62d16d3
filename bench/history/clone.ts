import { existsSync } from 'node:fs';
import { appendFile, mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { isInert, isTestCase } from '../../scripts/evidence/paths.ts';
import { copyPath } from '../../scripts/workspace/copy.ts';
import { queryGit, splitRecords } from '../../scripts/workspace/git.ts';
import { repoint } from '../../scripts/workspace/repoint.ts';
import { openRepository, type Repository } from '../../scripts/workspace/repository.ts';

export interface Commit {
  id: string;
  parent: string;
  subject: string;
  paths: string[];
}

const DEPENDENCIES = ['node_modules', '.venv', 'venv'];

/** A clone in `folder` that has its own copy of the dependencies installed in `source`. */
export async function cloneWithDependencies(source: string, folder: string): Promise<Repository> {
  const [from, root] = [(await queryGit(source, ['rev-parse', '--show-toplevel'])).trim(), join(folder, 'clone')];
  await execa('git', ['clone', '--quiet', from, root]);
  await copyDependencies(from, root);
  return openRepository(root, join(folder, 'reading'));
}

/** Gives the repository at `root` its own copy of what is installed in the one at `from`, and has git ignore it. */
export async function copyDependencies(from: string, root: string): Promise<void> {
  await mkdir(join(root, '.git/info'), { recursive: true });
  await appendFile(join(root, '.git/info/exclude'), `\n${DEPENDENCIES.join('\n')}\n`);
  const untracked = splitRecords(await queryGit(from, ['ls-files', '-z', '--others', '--directory']));
  for (const path of untracked.map((entry) => entry.replace(/\/$/, ''))) {
    if (!DEPENDENCIES.some((name) => `/${path}`.endsWith(`/${name}`)) || !existsSync(join(root, path, '..'))) continue;
    const move = { from: await realpath(join(from, path)), to: join(root, path) };
    await copyPath(move.from, move.to);
    await repoint(move, { from, to: root });
  }
}

/** More than a test, a document or a setting. */
export function isSource(path: string): boolean {
  return !isInert(path) && !isTestCase(path) && !path.startsWith('.');
}

/** The last first-parent commits that change source, and whose paths are wanted, oldest first. */
export async function listSourceCommits(
  { root }: Repository,
  count: number,
  isWanted = (_paths: string[]) => true,
): Promise<Commit[]> {
  const log = await queryGit(root, ['log', '--first-parent', '--min-parents=1', '--format=%H %P%x00%s']);
  const commits: Commit[] = [];
  for (const [, id = '', parent = '', subject = ''] of log.matchAll(/^(\w+) (\w+).*\0(.*)$/gm)) {
    if (commits.length === count) break;
    const paths = splitRecords(await queryGit(root, ['diff-tree', '-r', '-z', '--name-only', parent, id]));
    if (paths.some(isSource) && isWanted(paths)) commits.unshift({ id, parent, subject, paths });
  }
  return commits;
}
