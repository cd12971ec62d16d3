import { listTasks, type Task } from '../delivery/tasks.ts';
import { currentRun } from '../engine/current-run.ts';
import { openSession, type Session } from '../engine/session.ts';
import { UsageError, unlessRefused } from '../usage-error.ts';
import type { Output } from './command.ts';

export const TASK_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'A task that `status` lists, or . for this checkout; by default the one unfinished run',
} as const;

const THIS_CHECKOUT = '.';

/** Acts on the run of the named task or, with none named, on the only one that is unfinished. */
export async function onRun(name: string | undefined, act: (session: Session) => Promise<Output>): Promise<Output> {
  const home = openSession();
  const task = name === undefined ? await findUnfinished(home) : await findNamed(home, name);
  return task ? (await import('./delivering.ts')).inTask(home, task, act) : act(home);
}

/** Null stands for this checkout. */
export async function findNamed({ root }: Session, name: string): Promise<Task | null> {
  if (name === THIS_CHECKOUT) return null;
  const tasks = await listTasks(root);
  const task = tasks.find((each) => each.name === name);
  if (task) return task;
  const known =
    tasks.length > 0 ? `The tasks are: ${tasks.map((each) => each.name).join(', ')}.` : 'No task has a worktree.';
  throw new UsageError(`"${name}" is no task. ${known}`);
}

async function findUnfinished(home: Session): Promise<Task | null> {
  const tasks = await listTasks(home.root);
  if (tasks.some(({ root }) => root === home.root)) return null;
  const isUnfinished = (root: string): boolean => unlessRefused(() => currentRun(openSession(root)))?.result === null;
  const open = tasks.filter(({ root }) => isUnfinished(root));
  const names = [...open.map(({ name }) => name), ...(isUnfinished(home.root) ? [THIS_CHECKOUT] : [])];
  if (names.length > 1)
    throw new UsageError(
      `Several runs are unfinished. Say which: ${names.map((name) => `--task ${name}`).join('   or   ')}`,
    );
  return open[0] ?? null;
}
