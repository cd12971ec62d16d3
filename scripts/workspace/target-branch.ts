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
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];

/** The branch that the change is meant for: the one asked for, else the pull request's, else the default one. */
export async function findTargetBranch(repo: Repository, requested: string | undefined): Promise<TargetBranch> {
  const commit = requested && (await findCommit(repo.root, requested).catch(() => null));
  if (requested && commit) return { name: requested, commit };
  const branches = await listBranches(repo);
  const name = requested || process.env.GITHUB_BASE_REF;
  const target = name ? branches.find(({ local }) => local === name) : await findDefault(repo, branches);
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

function findRemote(repo: Repository): string {
  const remotes = [...repo.user.settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  return remotes.includes('origin') ? 'origin' : (remotes[0] ?? 'origin');
}

/** The remote's branches, then the local ones. */
async function listBranches(repo: Repository): Promise<Branch[]> {
  const remote = `refs/remotes/${findRemote(repo)}/`;
  const format = '--format=%(refname) %(refname:lstrip=2) %(objectname) %(symref:lstrip=2)';
  const output = await queryGit(repo.root, ['for-each-ref', '--sort=-refname', format, remote, 'refs/heads/']);
  return [...output.matchAll(/^(\S+) (\S+) (\S+) (.*)$/gm)].map(([, ref = '', name = '', commit = '', to = '']) => {
    const isRemote = ref.startsWith(remote);
    return { name, commit, local: isRemote ? ref.slice(remote.length) : name, pointsTo: to };
  });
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
