import { UsageError } from '../usage-error.ts';
import { findCommit, queryGit } from './git.ts';
import type { Repository } from './repository.ts';

export interface TargetBranch {
  name: string;
  commit: string;
}

interface Branch extends TargetBranch {
  /** The name without its remote. */
  local: string;
  /** For a remote's HEAD, the branch that it names. */
  pointsTo: string;
  isCurrent: boolean;
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];
const LONG_LIVED = new RegExp(`^(?:${USUAL_NAMES.join('|')}|dev|development|next|staging|releases?[/-].*)$`);

/**
 * The branch that the change is meant for: the one asked for, else the pull request's, else the default one or the
 * long-lived one that this branch tracks. A local branch may be stale, so its remote copy counts where that is nearer.
 */
export async function findTargetBranch(repo: Repository, requested: string | undefined): Promise<TargetBranch> {
  const [commit, branches] = await Promise.all([
    requested && findCommit(repo.root, requested).catch(() => null),
    listBranches(repo),
  ]);
  const name = requested || process.env.GITHUB_BASE_REF;
  const namesakes = branches.filter(({ local }) => local === name);
  const local = namesakes.find((branch) => branch.name === name);
  const candidates: (TargetBranch | undefined)[] = [requested && commit ? { name: requested, commit } : namesakes[0]];
  if (requested && local) candidates.push(namesakes[0], await findTracked(repo, local));
  if (!name)
    candidates.push(
      await findDefault(repo, branches),
      await findTracked(
        repo,
        branches.find(({ isCurrent }) => isCurrent),
      ),
    );
  const target = await findNearest(
    repo,
    candidates.filter((branch) => branch !== undefined),
  );
  if (target) return target;
  if (name) {
    throw new UsageError(
      `The base "${name}" is not in this repository. Check the name, or run \`${fetchCommand(repo, name)}\`.`,
    );
  }
  const fetchFirst = repo.user.shallow ? `This clone is shallow: run \`${fetchCommand(repo)}\`. ` : '';
  throw new UsageError(
    `Cannot tell which branch this change is meant for. ${fetchFirst}` +
      'Name it with `--base <branch>`, or use `--base HEAD` for uncommitted work alone.',
  );
}

/** The command that fetches `branch`, or every branch, with its history. */
export function fetchCommand(repo: Repository, branch = '*'): string {
  const remote = findRemote(repo);
  const name = branch.startsWith(`${remote}/`) ? branch.slice(remote.length + 1) : branch;
  const deepen = repo.user.shallow ? ' --unshallow' : '';
  return `git fetch${deepen} ${remote} '+refs/heads/${name}:refs/remotes/${remote}/${name}'`;
}

export function findRemote(repo: Repository): string {
  const remotes = [...repo.user.settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  return remotes.includes('origin') ? 'origin' : (remotes[0] ?? 'origin');
}

/** The remote's branches, then the local ones. */
async function listBranches(repo: Repository): Promise<Branch[]> {
  const remote = `refs/remotes/${findRemote(repo)}/`;
  const format = '--format=%(HEAD)%(refname) %(refname:lstrip=2) %(objectname) %(symref:lstrip=2)';
  const output = await queryGit(repo.root, ['for-each-ref', '--sort=-refname', format, remote, 'refs/heads/']);
  return [...output.matchAll(/^(.)(\S+) (\S+) (\S+) (.*)$/gm)].map(
    ([, mark, ref = '', name = '', commit = '', to = '']) => {
      const isRemote = ref.startsWith(remote);
      return { name, commit, local: isRemote ? ref.slice(remote.length) : name, pointsTo: to, isCurrent: mark === '*' };
    },
  );
}

/**
 * The long-lived branch that `branch` tracks. Any other upstream may be the branch itself, pushed under another name,
 * and so is the current branch's own namesake. Taking those would leave pushed commits unjudged.
 */
async function findTracked(repo: Repository, branch: Branch | undefined): Promise<TargetBranch | undefined> {
  const setting = (key: string): string => repo.user.settings.get(`branch.${branch?.name}.${key}`) ?? '';
  const tracked = setting('merge').replace('refs/heads/', '');
  if (!branch || !LONG_LIVED.test(tracked) || branch.isCurrent === (tracked === branch.name)) return undefined;
  const commit = await findCommit(repo.root, `${branch.name}@{upstream}`).catch(() => null);
  return commit ? { name: `${setting('remote')}/${tracked}`.replace(/^\.\//, ''), commit } : undefined;
}

/** The first of those that leave HEAD the fewest commits of its own. */
async function findNearest(repo: Repository, targets: TargetBranch[]): Promise<TargetBranch | undefined> {
  if (new Set(targets.map(({ commit }) => commit)).size < 2) return targets[0];
  const countOwn = async ({ commit }: TargetBranch): Promise<number> =>
    Number(await queryGit(repo.root, ['rev-list', '--count', `${commit}..HEAD`, '--']));
  const counts = await Promise.all(targets.map(countOwn));
  return targets[counts.indexOf(Math.min(...counts))];
}

async function findDefault(repo: Repository, branches: Branch[]): Promise<TargetBranch | undefined> {
  const remoteHead = branches.find(({ local }) => local === 'HEAD');
  if (remoteHead) return { name: remoteHead.pointsTo || remoteHead.name, commit: remoteHead.commit };
  const findNamed = (names: (string | undefined)[]) =>
    names.map((name) => branches.find(({ local }) => local === name)).find(Boolean);
  const usual = findNamed([repo.user.settings.get('init.defaultbranch'), ...USUAL_NAMES]);
  // What a shallow clone lacks may well be the default branch.
  if (usual || repo.user.shallow) return usual;
  if (new Set(branches.map(({ local }) => local)).size === 1) return branches[0];
  return findNamed([await findFirstBranch(repo)]);
}

/** The branch on which this worktree began. */
async function findFirstBranch(repo: Repository): Promise<string | undefined> {
  const moves = await queryGit(repo.root, ['log', '--walk-reflogs', '--no-show-signature', '--format=%gs', 'HEAD']);
  const first = [...moves.matchAll(/^checkout: moving from (\S+)/gm)].at(-1)?.[1];
  return first ?? (await queryGit(repo.root, ['branch', '--show-current'])).trim();
}
