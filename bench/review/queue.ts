import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ARMS } from './arms.ts';
import type { Task, Trial } from './trial.ts';

/** A trial's tasks so far. Times are in milliseconds. */
interface Progress {
  tasks: (Task & { after?: string; taken?: number; ended?: number })[];
  controller: number;
}

/** Hands out a task that nobody has, with the id that `finish` takes. A trial begins only when its turn has come. */
export async function take(trials: Trial[]): Promise<{ id: string; task: Task } | null> {
  const waiting = trials.find((trial) => readProgress(trial)?.tasks.some(({ taken }) => !taken));
  const trial = waiting ?? trials.find((each) => !readProgress(each));
  if (!trial) return null;
  const progress = readProgress(trial) ?? (await advance({ tasks: [], controller: 0 }, ARMS[trial.arm].begin(trial)));
  const task = progress.tasks.find(({ taken }) => !taken);
  if (task) task.taken = Date.now();
  writeProgress(trial, progress);
  return task ? { id: `${basename(trial.folder)}/${task.step}`, task } : take(trials);
}

export async function finish(trials: Trial[], id: string): Promise<void> {
  const [name, step] = id.split('/');
  const trial = trials.find(({ folder }) => basename(folder) === name);
  const progress = trial && readProgress(trial);
  const task = progress?.tasks.find((each) => each.step === step && each.taken && !each.ended);
  if (!trial || !progress || !task) throw new Error(`No task ${id} is under way.`);
  task.ended = Date.now();
  writeProgress(trial, await advance(progress, ARMS[trial.arm].submit(trial, task.step), task.step));
}

/** The controller's time and the longest chain of agents, so that a task's wait in the queue does not count. */
export function wallSeconds(trial: Trial): number {
  const progress = readProgress(trial);
  if (!progress?.tasks.every(({ ended }) => ended)) throw new Error(`The trial in ${trial.folder} has not ended.`);
  const chain = (step: string | undefined): number => {
    const task = progress.tasks.find((each) => each.step === step);
    return task ? (task.ended ?? 0) - (task.taken ?? 0) + chain(task.after) : 0;
  };
  return Math.round((progress.controller + Math.max(...progress.tasks.map(({ step }) => chain(step)))) / 1000);
}

async function advance({ tasks, controller }: Progress, call: Promise<Task[]>, after?: string): Promise<Progress> {
  const began = Date.now();
  const added = (await call).filter(({ step }) => !tasks.some((task) => task.step === step));
  return {
    tasks: [...tasks, ...added.map((task) => ({ ...task, after }))],
    controller: controller + Date.now() - began,
  };
}

function readProgress({ folder }: Trial): Progress | null {
  const file = join(folder, 'progress.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : null;
}

function writeProgress({ folder }: Trial, progress: Progress): void {
  writeFileSync(join(folder, 'progress.json'), JSON.stringify(progress));
}
