import { execa } from 'execa';
import { UsageError } from '../usage-error.ts';
import { childEnvironment } from '../workspace/environment.ts';
import type { Repository } from '../workspace/repository.ts';
import { hasTree } from '../workspace/trees.ts';
import { gh } from './gh.ts';

/** With these, `git fetch` writes objects and nothing else. */
const OBJECTS_ONLY = ['--no-tags', '--no-prune', '--no-write-fetch-head', '--no-write-commit-graph', '--no-auto-gc'];

/** The fields of GitHub's answer that are used. */
export interface PullRequest {
  number: number;
  head: { sha: string };
  base: { sha: string; repo: { full_name: string; clone_url: string } };
}

/** Asks GitHub for a pull request of the user's repository, and brings its commits into `checkout`. */
export async function fetchPullRequest(user: Repository, checkout: Repository, number: number): Promise<PullRequest> {
  const answer = await gh(user.root, ['api', `repos/{owner}/{repo}/pulls/${number}`]).catch(({ message }: Error) => {
    throw new UsageError(`Cannot read pull request ${number}. ${message}`);
  });
  const pull: PullRequest = JSON.parse(answer);
  const commits = [pull.head.sha, pull.base.sha];
  if ((await Promise.all(commits.map((commit) => hasTree(checkout, commit)))).every(Boolean)) return pull;

  // It runs in the user's repository for their remotes and credentials, with the checkout's folder for its objects.
  const { failed, stderr } = await execa(
    'git',
    ['fetch', '--quiet', ...OBJECTS_ONLY, '--no-recurse-submodules', '--', findRemote(user, pull), ...commits],
    {
      cwd: user.root,
      env: { ...childEnvironment(user.root), GIT_OBJECT_DIRECTORY: checkout.objectDir },
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
    },
  );
  if (failed) throw new UsageError(`Cannot fetch pull request ${number}. ${stderr}`);
  return pull;
}

function findRemote({ user }: Repository, { base: { repo } }: PullRequest): string {
  const name = repo.full_name.toLowerCase();
  const isIt = (url: string): boolean => /([^/:]+\/[^/]+?)(\.git)?\/?$/.exec(url.toLowerCase())?.[1] === name;
  const remotes = [...user.settings].flatMap(([key, url]) => (isIt(url) && /^remote\.(.+)\.url$/.exec(key)?.[1]) || []);
  return remotes[0] ?? repo.clone_url;
}
