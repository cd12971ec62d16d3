import { forEachRecord, streamQuery } from './git.ts';
import { GITLINK_MODE } from './index-file.ts';
import { openNested, type Repository } from './repository.ts';

export interface NestedRepository {
  /** From the outermost root, with a closing slash; empty for that root itself. */
  prefix: string;
  repo: Repository;
}

/** The repository, then every submodule and nested repository that is present in its worktree, at any depth. */
export async function listRepositories(repo: Repository, prefix = ''): Promise<NestedRepository[]> {
  const folders = new Set<string>();
  await forEachRecord(streamQuery(repo.root, ['ls-files', '-z', '-s', '-o', '--exclude-standard']), (record) => {
    if (record.startsWith(`${GITLINK_MODE} `)) folders.add(`${record.slice(record.indexOf('\t') + 1)}/`);
    else if (record.endsWith('/')) folders.add(record);
  });
  const found = [{ prefix, repo }];
  for (const folder of folders) {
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
