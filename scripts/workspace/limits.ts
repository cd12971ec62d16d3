import { nameSome } from '../wording.ts';
import { git, joinRecords } from './git.ts';
import { GITLINK_MODE, listEntries, withIndex } from './index-file.ts';
import { lacksContent } from './lfs.ts';
import { isLinkedWorktree, listRepositories } from './nested.ts';
import type { Repository } from './repository.ts';
import { listSecretFiles } from './secret-files.ts';
import { listFiles } from './trees.ts';

/** One sentence for each kind of thing that a snapshot or a scratch checkout of `tree` cannot hold. */
export async function unreproducible(repo: Repository, tree: string): Promise<string[]> {
  const [entries, [, ...nested], secrets] = await Promise.all([
    listEntries(repo, tree, ({ mode, path }) => mode === GITLINK_MODE || isAttributesFile(path)),
    listRepositories(repo),
    listSecretFiles(repo.root),
  ]);
  const filters = entries.some(({ path }) => isAttributesFile(path)) ? await readFilters(repo, tree) : [];
  const pointers: string[] = [];
  for (const { path, filter } of filters) {
    if (filter === 'lfs' && (await lacksContent(repo, tree, path))) pointers.push(path);
  }
  const folders = (isLinked: boolean) =>
    nested.filter((other) => isLinkedWorktree(repo, other.repo) === isLinked).map(({ prefix }) => prefix);
  const kinds: [string, string[]][] = [
    [
      'These submodules are empty, here and in scratch checkouts (`git submodule update --init --recursive` fills them)',
      entries.filter(({ mode }) => mode === GITLINK_MODE).map(({ path }) => path),
    ],
    ['These untracked files are for secrets, so they are no part of the change and no judge gets them', secrets],
    ['These nested repositories count as plain folders, and scratch checkouts lack their history', folders(false)],
    ['These folders are other worktrees of this repository, and no part of the change', folders(true)],
    ['These files are Git LFS pointers without their content (`git lfs pull` fetches it)', pointers],
    [
      'Git filters are not run, so these files count as git stores them until edited, and as they are on disk after',
      filters.filter(({ filter }) => filter !== 'lfs' && hasDriver(repo, filter)).map(({ path }) => path),
    ],
  ];
  return kinds.filter(([, found]) => found.length > 0).map(([problem, found]) => `${problem}: ${nameSome(found)}.`);
}

function isAttributesFile(path: string): boolean {
  return path.endsWith('.gitattributes');
}

async function readFilters(repo: Repository, tree: string): Promise<{ path: string; filter: string }[]> {
  const output = await withIndex(repo, async (index) => {
    await git(repo, ['read-tree', tree], { index });
    const args = ['check-attr', '--cached', '-z', '--stdin', 'filter'];
    return git(repo, args, { index, input: joinRecords(await listFiles(repo, tree)), workTree: repo.root });
  });
  return [...output.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)]
    .filter(([, , filter]) => filter !== 'unspecified')
    .map(([, path = '', filter = '']) => ({ path, filter }));
}

function hasDriver(repo: Repository, filter: string): boolean {
  return ['clean', 'smudge', 'process'].some((key) => repo.user.settings.has(`filter.${filter}.${key}`));
}
