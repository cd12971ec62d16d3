import { queryGit, splitRecords } from './git.ts';
import { GITLINK_MODE } from './index-file.ts';
import { openNested, type Repository } from './repository.ts';

export interface NestedRepository {
  /** From the outermost root, with a closing slash; empty for that root itself. */
  prefix: string;
  repo: Repository;
}

/** The repository, then every submodule and nested repository that is present in its worktree, at any depth. */
export async function listRepositories(repo: Repository, prefix = ''): Promise<NestedRepository[]> {
  const listing = splitRecords(await queryGit(repo.root, ['ls-files', '-z', '-s', '-o', '--exclude-standard']));
  const folders = listing.flatMap((record) => {
    if (record.startsWith(`${GITLINK_MODE} `)) return `${record.slice(record.indexOf('\t') + 1)}/`;
    return record.endsWith('/') ? record : [];
  });
  const found = [{ prefix, repo }];
  for (const folder of new Set(folders)) {
    const nested = await openNested(repo, folder.slice(0, -1));
    if (!nested) continue;
    if (isLinkedWorktree(repo, nested)) found.push({ prefix: prefix + folder, repo: nested });
    else found.push(...(await listRepositories(nested, prefix + folder)));
  }
  return found;
}

/** Another worktree of the same repository holds somebody else's change. */
export function isLinkedWorktree(repo: Repository, nested: Repository): boolean {
  return nested.user.commonDir === repo.user.commonDir;
}
