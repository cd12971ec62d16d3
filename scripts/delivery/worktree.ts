import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { currentRun } from '../engine/current-run.ts';
import { openSession, type Session } from '../engine/session.ts';
import { currentBranch } from '../engine/start/branch-contract.ts';
import { matchAny } from '../evidence/paths.ts';
import { ACCEPTED, CONFIG_FILE, RECORDS } from '../record-paths.ts';
import { readContract } from '../spec/read.ts';
import { archiveFolder } from '../store/archive.ts';
import { fingerprint } from '../store/fingerprints.ts';
import { lockOwner } from '../store/lock.ts';
import { relatedSpecs } from '../store/programs.ts';
import { ignoreLocalRecords, listArchives, readArchive, readConfig } from '../store/records.ts';
import { UsageError } from '../usage-error.ts';
import { nameSome, shellWord } from '../wording.ts';
import { carryDependencies } from '../workspace/carry.ts';
import { controlPath, readCheckoutState, writeCheckoutState } from '../workspace/checkout-state.ts';
import { childEnvironment } from '../workspace/environment.ts';
import { findCommit, queryGit, splitRecords } from '../workspace/git.ts';
import { REBUILT } from '../workspace/local-files.ts';
import { isInRecordsFolder } from '../workspace/records.ts';
import { removeFolder } from '../workspace/remove.ts';
import { openRepository } from '../workspace/repository.ts';
import { branchOf, hasBranch, listRegistered, type Task } from './tasks.ts';
import { userGit } from './user-git.ts';

/** The task's worktree, made from the checkout's HEAD or the task's branch if need be. A call after a crash finishes the job. */
export async function openTask(home: Session, name: string, spec?: string): Promise<Task> {
  const known = (await listRegistered(home.root)).find((task) => task.name === name);
  const task = known ?? { name, root: join(`${home.root}.worktrees`, name) };
  if (task.root === home.root) return task;
  const specs =
    spec === undefined
      ? []
      : [spec, ...relatedSpecs(home.root, spec)].filter((path) => existsSync(join(home.root, path)));
  if (!known || !existsSync(task.root)) {
    for (const path of specs) readContract(home.root, path);
    // Git still lists a worktree whose folder was deleted by hand.
    if (known) await userGit(home.root, ['worktree', 'remove', task.root]);
    await addWorktree(home, task);
  }
  const isReady = existsSync(controlPath(task.root, 'ready'));
  const isNew = !isReady && (await hasBranch(home.root, name)) === (await findCommit(home.root, 'HEAD'));
  for (const path of specs) {
    const [ours, theirs] = [join(home.root, path), join(task.root, path)];
    // What the user last edited in the worktree stands.
    if (fingerprint(ours) === fingerprint(theirs) || (isReady && modifiedAt(theirs) > modifiedAt(ours))) continue;
    if (!isNew && existsSync(theirs)) {
      throw new UsageError(
        `The task ${name} works from another text of ${path}, in ${task.root}. Edit and confirm that one, or move yours to a folder of another name.`,
      );
    }
    copyOver(ours, theirs);
  }
  copyConfig(home, task, isReady);
  if (isReady) return task;

  copyOver(join(home.root, ACCEPTED), join(task.root, ACCEPTED));
  writeCheckoutState(task.root, readCheckoutState(task.root) ?? { root: home.root, carried: {} });
  await carryDependencies(await openRepository(home.root, home.stateDir), task.root, readConfig(home.root).carry);
  writeFileSync(controlPath(task.root, 'ready'), await currentBranch(home.root));
  return task;
}

async function addWorktree({ root }: Session, task: Task): Promise<void> {
  if (!(await findCommit(root, 'HEAD')))
    throw new UsageError('A worktree starts from a commit, and this repository has none yet.');
  const isOld = await hasBranch(root, task.name);
  const branch = branchOf(task.name);
  await removeFolder(controlPath(task.root));
  await userGit(root, [
    'worktree',
    'add',
    '--quiet',
    ...(isOld ? [task.root, branch] : ['-b', branch, task.root, 'HEAD']),
  ]);
  // The state of an earlier worktree at this path is of use only to take its commit further.
  const session = openSession(task.root);
  if (!isOld || currentRun(session)?.result?.reason !== 'passed') await removeFolder(session.journal.folder);
}

/** The checkout's config reaches the worktree, unless the user has edited the copy there. */
function copyConfig(home: Session, task: Task, isReady: boolean): void {
  const [theirs, lastCopied] = [join(task.root, CONFIG_FILE), controlPath(task.root, 'config.json')];
  if (isReady && fingerprint(theirs) !== fingerprint(lastCopied)) return;
  mkdirSync(controlPath(task.root), { recursive: true });
  for (const copy of [theirs, lastCopied]) copyOver(join(home.root, CONFIG_FILE), copy);
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function copyOver(from: string, to: string): void {
  if (existsSync(from)) cpSync(from, to, { recursive: true, dereference: true });
}

/** Moves this process into the worktree. An activated virtual environment would otherwise test the checkout's code. */
export function enterTask({ root }: Task): Session {
  process.chdir(root);
  Object.assign(process.env, childEnvironment(root));
  return openSession();
}

/** The branch that a task's worktree was made from. Null in any other checkout. */
export function parentBranch(root: string): string | null {
  const file = controlPath(root, 'ready');
  return existsSync(file) ? readFileSync(file, 'utf8') : null;
}

/** Removes a committed task's worktree unless something would be lost, and says what became of it. Its runs move to `home`. */
export async function retireTask(home: Session, task: Task, spec: string): Promise<string[]> {
  const session = openSession(task.root);
  const reason = await reasonToKeep(home, session);
  if (reason)
    return [
      `The worktree ${task.root} is kept: ${reason}. Remove it with: git worktree remove --force ${shellWord(task.root)}`,
    ];

  const untracked = async (root: string, paths: string[], ...flags: string[]): Promise<string[]> =>
    splitRecords(await queryGit(root, ['--literal-pathspecs', 'ls-files', '-z', '--others', ...flags, '--', ...paths]));
  await ignoreLocalRecords(home.root);
  for (const archive of listArchives(task.root, RECORDS)) {
    const run = (await untracked(task.root, [archive])).length > 0 && readArchive(task.root, archive);
    if (run) adoptArchive(home.root, join(task.root, archive), run.started_at);
  }
  // Git refuses to merge a branch over an untracked file, even an equal one.
  const drafts = await untracked(home.root, [spec, ...relatedSpecs(task.root, spec)], '--exclude-standard');
  const moved = drafts.filter((path) => fingerprint(join(home.root, path)) === fingerprint(join(task.root, path)));
  process.chdir(home.root);
  // The copied config is untracked, and git would stop for it.
  await userGit(home.root, ['worktree', 'remove', '--force', task.root]);
  await removeFolder(controlPath(task.root));
  for (const path of moved) rmSync(join(home.root, path));
  return moved.map((path) => `${path} has moved to the branch, so that git can merge it.`);
}

/** Tasks may end at the same moment, so a number belongs to whoever makes its folder. */
function adoptArchive(root: string, source: string, startedAt: string): void {
  const digest = fingerprint(join(source, 'run.json'));
  if (listArchives(root, RECORDS).some((archive) => fingerprint(join(root, archive, 'run.json')) === digest)) return;
  mkdirSync(join(root, RECORDS, 'runs'), { recursive: true });
  const folder = join(root, archiveFolder(root, RECORDS, startedAt));
  if (mkdirSync(folder, { recursive: true })) cpSync(source, folder, { recursive: true });
  else adoptArchive(root, source, '');
}

async function reasonToKeep(home: Session, session: Session): Promise<string | null> {
  const { root } = session;
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored=matching'];
  const entries = splitRecords(await queryGit(root, ['status', ...flags]));
  const isRebuilt = matchAny(REBUILT.map((pattern) => pattern.replace(/\/$/, '')));
  const carried = Object.keys(readCheckoutState(root)?.carried ?? {});
  const uncommitted = entries.flatMap((entry) => {
    const path = entry.slice('XY '.length).replace(/\/$/, '');
    if (!entry.startsWith('!!')) return path;
    if (isInRecordsFolder(`${path}/`))
      return [CONFIG_FILE, ACCEPTED].filter((kept) => kept.startsWith(path) || path.startsWith(kept));
    return isRebuilt(basename(path)) || carried.includes(path) ? [] : path;
  });
  const own = uncommitted.filter((path) => fingerprint(join(root, path)) !== fingerprint(join(home.root, path)));
  if (own.length > 0) return `no commit holds ${nameSome(own)}`;
  // A run that is under way would take new records beside its own for a worker's edit.
  const isBusy = lockOwner(home.stateDir) || currentRun(home)?.result === null;
  return isBusy ? `its records cannot move to ${home.root} while a run is unfinished there` : null;
}
