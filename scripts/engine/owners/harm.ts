import { idOf, isByUser, type KeptTree, listKeptTrees } from '../../store/kept-trees.ts';
import { nameSome, shellWord, typedId } from '../../wording.ts';
import type { WorkerAssignment } from '../../workflow/assignment.ts';
import type { Harm } from '../../workflow/facts.ts';
import { resolveBase } from '../../workspace/base.ts';
import { findCommit, findId } from '../../workspace/git.ts';
import { findEntries } from '../../workspace/index-file.ts';
import { changedLocalFiles, isStored, MAX_LOCAL_MEGABYTES, readLocalFiles } from '../../workspace/local-files.ts';
import type { Repository } from '../../workspace/repository.ts';
import { isSecretFile } from '../../workspace/secret-files.ts';
import { changedPaths, emptyTree, listFiles, readTreeFile } from '../../workspace/trees.ts';
import type { Context } from '../context.ts';
import { keepAfterWorker, keptInRun } from './keep.ts';

/** What the worker that has just ended did to the user's own work. */
export async function findHarm(
  { assignment, wasInterrupted }: { assignment: WorkerAssignment; wasInterrupted: boolean },
  context: Context,
): Promise<Harm> {
  const { repository } = context;
  const endedUnseen = (await keepAfterWorker(context)) && wasInterrupted;
  const [before, after] = keptInRun(context).slice(-2);
  if (!before?.opens || !after) return { losses: [], remedy: '', warnings: [] };

  const { role } = assignment;
  const restore = `veriloop restore ${idOf(before)}`;
  const [head, { discarded, rewritten }] = await Promise.all([
    findHeadMove(repository, before, after),
    findLostEdits(assignment, before, after, context),
  ]);
  const secrets = await findSecretChanges(repository, before, after);
  const losses = [
    secrets.added.length > 0 && `added your untracked ${nameSome(secrets.added)} to git`,
    head?.loss,
    discarded.length > 0 && `discarded your uncommitted work in ${nameSome(discarded)}`,
  ];
  const warnings = [
    secrets.created.length > 0 &&
      `The ${role} wrote ${nameSome(secrets.created)}. A file for secrets is no part of the change, and no review covers it.`,
    ...describeLocalChanges(repository, before, after).map((what) => `The ${role} changed or deleted ${what}`),
    rewritten.length > 0 &&
      `The ${role} replaced lines that you had not committed, in ${nameSome(rewritten)}. \`${restore}\` brings back the worktree as it found it.`,
    endedUnseen &&
      idOf(before) !== idOf(after) &&
      `Nobody saw the ${role} stop, so every edit until the next command counts as its own. If some were yours, \`veriloop restore ${idOf(after)}\` brings them back.`,
  ];
  return {
    losses: losses.filter((loss) => typeof loss === 'string'),
    remedy: [
      ...(head?.commands ?? (secrets.added.length > 0 ? [`git reset -q ${before.commit ?? ''}`.trim()] : [])),
      restore,
    ].join(' && '),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}

/** The commands move HEAD and the index back. They touch no file, so they work whatever is in the worktree. */
async function findHeadMove(
  { root }: Repository,
  { branch, commit }: KeptTree,
  after: KeptTree,
): Promise<{ loss: string; commands: string[] } | null> {
  const holdsCommit = async (tip: string | null | undefined): Promise<boolean> =>
    !commit || tip === commit || (!!tip && (await findId(root, ['merge-base', commit, tip])) === commit);
  if (after.branch === branch) {
    if (await holdsCommit(after.commit)) return null;
    return {
      loss: `took commit ${typedId(commit ?? '')} off ${branch || 'HEAD'}`,
      commands: [`git reset -q ${commit}`],
    };
  }
  const loss = `switched from ${branch || 'a detached HEAD'} to ${after.branch || 'a detached HEAD'}`;
  if (!branch) return { loss, commands: [`git update-ref --no-deref HEAD ${commit}`, 'git reset -q'] };
  const ref = `refs/heads/${branch}`;
  const reset = (await holdsCommit(await findCommit(root, ref))) ? 'git reset -q' : `git reset -q ${commit}`;
  return { loss, commands: [`git symbolic-ref HEAD ${shellWord(ref)}`, reset] };
}

/** Of the user's uncommitted files, those that are gone or as last committed, and those that have lost lines of the user's. */
async function findLostEdits(
  assignment: WorkerAssignment,
  before: KeptTree,
  after: KeptTree,
  { repository, start }: Context,
): Promise<{ discarded: string[]; rewritten: string[] }> {
  const lost = { discarded: [] as string[], rewritten: [] as string[] };
  const touched = await changedPaths(repository, before.tree, after.tree);
  if (touched.length === 0) return lost;
  const committed = await committedTree(repository, before.commit);
  const uncommitted = new Set(await changedPaths(repository, committed, before.tree));
  if (!touched.some((path) => uncommitted.has(path))) return lost;

  const owners = await findUserEdits(
    repository,
    committed,
    touched.filter((path) => uncommitted.has(path)),
  );
  const [head, was, now] = (await Promise.all(
    [committed, before.tree, after.tree].map((tree) => blobsOf(repository, tree, touched)),
  )) as [Blobs, Blobs, Blobs];
  const moved = new Set(touched.filter((path) => !was.has(path)).map((path) => now.get(path)));
  const change = new Set(await changedPaths(repository, start.base.tree, start.snapshot.tree));
  const findings = assignment.role === 'fixer' ? assignment.findings : [];
  for (const [path, edit] of owners) {
    // What was handed in for review is there to be fixed, even by undoing a file of it.
    const isHandedIn = change.has(path) && (edit.at !== before.at || edit.label === 'start');
    const isNamed = findings.some(
      ({ file, trigger, fix }) => `${path}/`.startsWith(`${file}/`) || `${trigger} ${fix}`.includes(path),
    );
    if ((isHandedIn && isNamed) || (was.has(path) && moved.has(was.get(path)))) continue;
    if (!now.has(path) || now.get(path) === head.get(path)) lost.discarded.push(path);
    else if (!isHandedIn && (await losesLines(repository, path, [committed, edit.tree, before.tree, after.tree])))
      lost.rewritten.push(path);
  }
  return lost;
}

async function committedTree(repository: Repository, commit: string | null | undefined): Promise<string> {
  // The base has a snapshot's shape, but there is none where HEAD has left that commit's history.
  const base = commit ? await resolveBase(repository, commit).catch(() => null) : null;
  return base && base.commit === commit ? base.tree : (commit ?? (await emptyTree(repository)));
}

/** For each of these paths that the user has edited since it was as committed, the kept tree with their last edit. */
async function findUserEdits(
  repository: Repository,
  committed: string,
  paths: string[],
): Promise<Map<string, KeptTree>> {
  const kept = listKeptTrees(repository.stateDir).slice(0, -1);
  const edits = new Map<string, KeptTree>();
  let open = paths;
  for (let index = kept.length - 1; index >= 0 && open.length > 0; index--) {
    const entry = kept[index] as KeptTree;
    const differing = async (from: string): Promise<Set<string>> =>
      new Set(await changedPaths(repository, from, entry.tree).catch(() => open));
    const [uncommitted, changed] = await Promise.all([
      differing(committed),
      differing(kept[index - 1]?.tree ?? committed),
    ]);
    open = open.filter((path) => uncommitted.has(path));
    // What the user chose to restore is theirs too.
    if (isByUser(kept, index) || entry.of === 'restore')
      for (const path of open.filter((each) => changed.has(each))) edits.set(path, entry);
    open = open.filter((path) => !edits.has(path));
  }
  return edits;
}

type Blobs = Map<string, string>;

async function blobsOf(repository: Repository, tree: string, paths: string[]): Promise<Blobs> {
  return new Map((await findEntries(repository, tree, paths)).map(({ path, id }) => [path, id]));
}

/** Whether a line that the user added was there before the worker, and is not after. */
async function losesLines(repository: Repository, path: string, trees: string[]): Promise<boolean> {
  const [committed, users, before, after] = await Promise.all(
    trees.map(
      async (tree) => new Set((await readTreeFile(repository, tree, path))?.split('\n').map((line) => line.trim())),
    ),
  );
  return [...(users ?? [])].some((line) => line && !committed?.has(line) && before?.has(line) && !after?.has(line));
}

async function findSecretChanges(
  repository: Repository,
  before: KeptTree,
  after: KeptTree,
): Promise<{ added: string[]; created: string[] }> {
  const secretsOf = ({ local }: KeptTree): string[] =>
    Object.keys(readLocalFiles(repository, local).files).filter((path) => isSecretFile(repository.root, path));
  const users = secretsOf(before);
  return {
    added: await listFiles(repository, after.tree, users),
    created: secretsOf(after).filter((path) => !users.includes(path)),
  };
}

function describeLocalChanges(repository: Repository, before: KeptTree, after: KeptTree): string[] {
  const kept = readLocalFiles(repository, before.local);
  const changed = changedLocalFiles(kept, readLocalFiles(repository, after.local));
  const kinds: [string[], string][] = [
    [changed.filter((path) => isStored(kept, path)), `To undo that: \`veriloop restore ${idOf(before)} --ignored\`.`],
    [
      changed.filter((path) => !isStored(kept, path)),
      `No copy was kept: there is room for ${MAX_LOCAL_MEGABYTES} MB of such files, and links are not copied.`,
    ],
  ];
  return kinds.flatMap(([paths, remedy]) =>
    paths.length > 0 ? `${nameSome(paths)}, which no review covers. ${remedy}` : [],
  );
}
