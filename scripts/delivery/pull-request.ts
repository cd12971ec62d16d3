import { readFileSync } from 'node:fs';
import { currentBranch } from '../engine/start/branch-contract.ts';
import { UsageError } from '../usage-error.ts';
import { findCommit } from '../workspace/git.ts';
import type { Repository } from '../workspace/repository.ts';
import { findRemote, findTargetBranch } from '../workspace/target-branch.ts';
import { gh } from './gh.ts';
import { userGit } from './user-git.ts';

export interface PullRequest {
  commit: string;
  branch: string;
  /** A branch of the remote, with or without that remote's name. Anything else means the default branch. */
  base: string;
  title: string;
  bodyFile: string;
}

interface Listed {
  url: string;
  state: string;
  headRefOid: string;
  isCrossRepository: boolean;
}

/** Pushes the commit and opens a pull request, as far as either is still to do, and gives its address. */
export async function openPullRequestOnce(repository: Repository, request: PullRequest): Promise<string> {
  const { root } = repository;
  const { commit, branch, title, bodyFile } = request;
  const fields = 'url,state,headRefOid,isCrossRepository';
  const listed: Listed[] = JSON.parse(
    await gh(root, ['pr', 'list', `--head=${branch}`, '--state=all', `--json=${fields}`]),
  );
  // A fork may have a branch of this name, and a closed pull request of other commits is an earlier use of it.
  const existing = listed.find(
    ({ state, headRefOid, isCrossRepository }) => !isCrossRepository && (state === 'OPEN' || headRefOid === commit),
  );
  const remote = findRemote(repository);
  if (existing?.headRefOid !== commit) await userGit(root, ['push', '--', remote, `${commit}:refs/heads/${branch}`]);
  if (existing) return existing.url;

  const base = withoutRemote(repository, request.base);
  const isOnRemote =
    base !== 'HEAD' && base !== branch && (await findCommit(root, `refs/remotes/${remote}/${base}`).catch(() => null));
  const args = [`--head=${branch}`, ...(isOnRemote ? [`--base=${base}`] : []), `--title=${title}`, '--body-file=-'];
  return (await gh(root, ['pr', 'create', ...args], readFileSync(bodyFile, 'utf8'))).trim();
}

export function requireRemote(repository: Repository): void {
  if (!repository.user.settings.has(`remote.${findRemote(repository)}.url`))
    throw new UsageError('--pr needs a remote to push to. Add one with `git remote add`, or use --commit.');
}

/** A push from the branch that the change is meant for would merge it with no pull request. */
export async function requireOwnBranch(repository: Repository): Promise<void> {
  const branch = await currentBranch(repository.root);
  const target = await findTargetBranch(repository, undefined).catch(() => null);
  if (branch === 'HEAD' || branch === withoutRemote(repository, target?.name ?? ''))
    throw new UsageError(
      `--pr needs a branch of its own, and this is ${branch}. Add --worktree, or run \`git switch -c <name>\`.`,
    );
}

function withoutRemote(repository: Repository, name: string): string {
  const prefix = `${findRemote(repository)}/`;
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}
