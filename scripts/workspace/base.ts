import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Base } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import { nameSome } from '../wording.ts';
import { findCommit, findId, git, queryGit, splitRecords } from './git.ts';
import { type Entry, GITLINK_MODE, listEntries, listEntriesBelow, removal } from './index-file.ts';
import { bearsMarker, hasReportName, isInRecordsFolder } from './records.ts';
import { openNested, type Repository } from './repository.ts';
import { fetchCommand, findTargetBranch } from './target-branch.ts';
import { editTree, emptyTree, hasTree } from './trees.ts';

/** What git keeps while each of these commands is stopped. */
const OPERATIONS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply/applying', 'am'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
] as const;

/** Where the change begins: the merge base with the target branch, its tree shaped as a snapshot's is. */
export async function resolveBase(repo: Repository, requested: string | undefined): Promise<Base> {
  const head = await findCommit(repo.root, 'HEAD');
  if (!head) return { ref: 'the empty repository', commit: null, tree: await emptyTree(repo) };
  const target = await findTargetBranch(repo, requested);
  const commit = target.commit === head ? head : await findId(repo.root, ['merge-base', target.commit, head]);
  if (!commit) {
    const remedy = repo.user.shallow
      ? `This clone is shallow: run \`${fetchCommand(repo, target.name)}\`.`
      : 'Name another branch with `--base <branch>`.';
    throw new UsageError(`HEAD and ${target.name} have no commit in common. ${remedy}`);
  }
  await requireContent(repo, commit);
  return { ref: target.name, commit, tree: await shapeTree(repo, commit) };
}

/** Half of a merge is nobody's change, and its conflict markers can pass checks that never load those files. */
export async function refuseConflict(repo: Repository): Promise<void> {
  const { root } = repo;
  const operation = stoppedOperation(repo);
  const unmerged = splitRecords(await queryGit(root, ['ls-files', '-z', '--unmerged'])).map((record) =>
    record.replace(/^.*?\t/, ''),
  );
  const marked = operation
    ? await queryGit(root, ['diff', '--cached', '-z', '--name-only', '--no-ext-diff', '--no-textconv', '-G^<{7} '])
    : '';
  const paths = [...new Set([...unmerged, ...splitRecords(marked)])];
  if (paths.length === 0) return;
  const remedy = operation ? `, or give it up with \`git ${operation} --abort\`` : '';
  throw new UsageError(
    `A ${operation ?? 'merge'} has stopped on a conflict in ${nameSome(paths)}. Resolve it and \`git add\` the result${remedy}.`,
  );
}

/** The git command that has stopped halfway in this worktree, with or without a conflict left. */
export function stoppedOperation({ user }: Repository): string | undefined {
  return OPERATIONS.find(([marker]) => existsSync(join(user.gitDir, marker)))?.[1];
}

/** The messages of the commits after `from`, up to `to`, oldest first. */
export async function commitMessages(repo: Repository, from: string, to: string): Promise<string> {
  const args = ['log', '--reverse', '--no-show-signature', '--encoding=UTF-8', '--format=%B', `${from}..${to}`, '--'];
  return (await queryGit(repo.root, args)).trim();
}

/** A partial clone fetches files as git needs them, which would write to `.git`. */
async function requireContent(repo: Repository, commit: string): Promise<void> {
  const isPartial = [...repo.user.settings.keys()].some((key) => /\.(promisor|partialclone)$/.test(key));
  if (!isPartial || (await hasTree(repo, commit))) return;
  throw new UsageError(
    `This partial clone lacks files of the base. Fetch them with \`git archive ${commit} > /dev/null\`.`,
  );
}

async function shapeTree(repo: Repository, commit: string): Promise<string> {
  const edits: Entry[][] = [];
  const mayDiffer = ({ mode, path }: Entry) => mode === GITLINK_MODE || isInRecordsFolder(path) || hasReportName(path);
  for (const entry of await listEntries(repo, commit, mayDiffer)) {
    if (entry.mode === GITLINK_MODE) edits.push(await expandSubmodule(repo, entry));
    else if (isInRecordsFolder(entry.path) || (await isReport(repo, entry))) edits.push([removal(repo, entry.path)]);
  }
  if (edits.length > 0) return editTree(repo, commit, edits.flat());
  return (await git(repo, ['rev-parse', `${commit}^{tree}`])).trim();
}

async function expandSubmodule(repo: Repository, { path, id }: Entry): Promise<Entry[]> {
  const nested = await openNested(repo, path);
  if (!nested || !(await hasTree(nested, id))) return [];
  return [removal(repo, path), ...(await listEntriesBelow(repo, await shapeTree(nested, id), path))];
}

async function isReport(repo: Repository, { id }: Entry): Promise<boolean> {
  return bearsMarker(await git(repo, ['cat-file', 'blob', id]));
}
