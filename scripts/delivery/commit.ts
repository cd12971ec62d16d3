import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { currentBranch } from '../engine/start/branch-contract.ts';
import { ledgerPath } from '../record-paths.ts';
import { programRecords } from '../store/programs.ts';
import { UsageError } from '../usage-error.ts';
import { nameSome, shellWord } from '../wording.ts';
import type { Snapshot } from '../workflow/facts.ts';
import type { Result } from '../workflow/result.ts';
import type { Run } from '../workflow/run.ts';
import { resolveBase } from '../workspace/base.ts';
import { git, joinRecords, queryGit, splitRecords } from '../workspace/git.ts';
import { withIndex } from '../workspace/index-file.ts';
import { listRepositories } from '../workspace/nested.ts';
import { isInRecordsFolder, isReportFile } from '../workspace/records.ts';
import { removeFolder } from '../workspace/remove.ts';
import type { Repository } from '../workspace/repository.ts';
import { changedPaths } from '../workspace/trees.ts';
import { commitMessage } from './description.ts';
import { userGit } from './user-git.ts';

/** It holds the id of the tree that was handed to `git commit`, so that anyone can tell whether a commit still is that. */
const TRAILER = 'Verified-tree';
/** It tells this run's commit from another task's that has since been merged. */
const RUN_TRAILER = 'Verified-run';

/** A run that met its goal. */
export interface Success {
  run: Run;
  result: Result;
  snapshot: Snapshot;
}

export interface Commit {
  id: string;
  /** The files in which it differs from what was verified, as a hook, an amend or a rebase leaves them. */
  altered: string[];
}

/** Commits the verified snapshot and its documents, whatever the worktree holds by now, unless that has been done. */
export async function commitOnce(repository: Repository, success: Success): Promise<Commit> {
  const { root, stateDir } = repository;
  const { branch } = success.run.start.task;
  if ((await currentBranch(root)) !== branch)
    throw new UsageError(`The work was verified on ${branch}. Go back with \`git switch ${shellWord(branch)}\`.`);

  const staging = join(stateDir, 'commit');
  if (!(await findOwnCommit(root, success))) await makeCommit(repository, success, staging);
  const own = await findOwnCommit(root, success);
  if (!own) return { id: (await queryGit(root, ['rev-parse', 'HEAD'])).trim(), altered: [] };

  // The folder outlives a crash, and says that the user's index does not know of the commit yet.
  if (existsSync(staging)) {
    const input = await queryGit(root, ['diff-tree', '-r', '-z', '--root', '--name-only', '--no-commit-id', own.id]);
    const args = ['--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'];
    if (input) await userGit(root, ['reset', ...args], { input, env: { GIT_LITERAL_PATHSPECS: '1' } });
    await removeFolder(staging);
  }
  const altered = await changedPaths(repository, own.verified, own.id);
  return { id: own.id, altered: altered.filter((path) => !isDocument(root, path)) };
}

async function findOwnCommit(
  root: string,
  { snapshot, run }: Success,
): Promise<{ id: string; verified: string } | null> {
  const range = snapshot.commit ? `${snapshot.commit}..HEAD` : 'HEAD';
  const args = [
    'rev-list',
    '--ignore-missing',
    '--first-parent',
    '--format=%B',
    '-1',
    `--grep=^${RUN_TRAILER}: ${run.start.at}`,
  ];
  const log = await queryGit(root, [...args, range, '--']);
  const [, id, verified] = new RegExp(`^commit (\\w+).*\\n${TRAILER}: (\\w+)`, 's').exec(log) ?? [];
  return id && verified ? { id, verified } : null;
}

/** An index of its own keeps out what the user has staged. The files pass through their filters, such as LFS. */
async function makeCommit(repository: Repository, success: Success, staging: string): Promise<void> {
  const { root } = repository;
  const head = await resolveBase(repository, 'HEAD');
  const paths = await changedPaths(repository, head.tree, success.snapshot.tree);
  await refuseUnfit(repository, success, head.commit, paths);

  const files = join(staging, 'files');
  await removeFolder(staging);
  mkdirSync(files, { recursive: true });
  await withIndex(repository, async (index) => {
    await git(repository, ['read-tree', success.snapshot.tree], { index });
    const present = new Set(splitRecords(await git(repository, ['ls-files', '-z'], { index })));
    const input = joinRecords(paths.filter((path) => present.has(path)));
    await git(repository, ['checkout-index', '-z', '--stdin'], { index, input, workTree: files });
  });

  const env = { GIT_INDEX_FILE: join(staging, 'index') };
  const stage = (workTree: string, names: string[]): Promise<string> =>
    userGit(workTree, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input: joinRecords(names),
      env: { ...env, GIT_DIR: repository.user.gitDir, GIT_WORK_TREE: workTree },
    });
  await userGit(root, ['read-tree', head.commit ?? '--empty'], { env });
  const before = await userGit(root, ['write-tree'], { env });
  await stage(files, paths);
  await stage(root, await listDocuments(root, success));
  const tree = await userGit(root, ['write-tree'], { env });
  if (tree === before) return;
  const { contract, at } = success.run.start;
  const input = `${commitMessage(contract)}\n\n${RUN_TRAILER}: ${at}\n${TRAILER}: ${tree}\n`;
  await userGit(root, ['commit', '--quiet', '--cleanup=whitespace', '--file=-'], { input, env });
}

async function refuseUnfit(
  repository: Repository,
  { snapshot, run }: Success,
  head: string | null,
  paths: string[],
): Promise<void> {
  const from = snapshot.commit ?? (await git(repository, ['mktree'])).trim();
  const committedSince = new Set(head ? await changedPaths(repository, from, head) : []);
  const undone = paths.filter((path) => committedSince.has(path));
  if (undone.length > 0) {
    throw new UsageError(
      `Committing what was verified would undo later commits to ${nameSome(undone)}. Verify the branch as it is now with \`${run.start.commands.verify}\`.`,
    );
  }
  const [, ...nested] = await listRepositories(repository);
  const inner = nested.find(({ prefix }) => paths.some((path) => path.startsWith(prefix)));
  if (inner)
    throw new UsageError(
      `The change reaches into ${inner.prefix}, a repository of its own. Commit there yourself, and then commit that folder here.`,
    );
}

/** The reports, and whichever of the run's records the repository does not ignore. */
async function listDocuments(root: string, { run: { start }, result }: Success): Promise<string[]> {
  const ofProgram = start.program ? [start.program, programRecords(start.program)] : [];
  const places = [result.review, result.prd, result.archive, ledgerPath(start.records), ...ofProgram];
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', '--'];
  const found = await queryGit(root, [...args, ...places.filter((place) => place !== null)]);
  return splitRecords(found).filter((path) => isDocument(root, path));
}

function isDocument(root: string, path: string): boolean {
  return isInRecordsFolder(path) || isReportFile(join(root, path));
}
