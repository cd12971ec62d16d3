import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TASKS } from '../record-paths.ts';
import type { Verdict } from '../schema/types.ts';
import { unlessRefused } from '../usage-error.ts';
import type { Attempt } from '../workflow/start.ts';
import { listFolders, readRecord } from './records.ts';

/** Oldest first: one task's attempts by number, or every task's by the time at which they began. */
export function listAttempts(root: string, task?: string): Attempt[] {
  if (task !== undefined) return attemptNumbers(root, task).flatMap((number) => readAttempt(root, task, number) ?? []);
  return listFolders(root, TASKS)
    .flatMap((folder) => listAttempts(root, basename(folder)))
    .sort((a, b) => Date.parse(a.started_at) - Date.parse(b.started_at));
}

export function readAttempt(root: string, task: string, number: number): Attempt | null {
  const folder = attemptFolder(task, number);
  const record = readRecord('attempt', root, `${folder}/attempt.json`);
  return record && { task, number, folder, ...record, verdicts: readVerdicts(root, folder) };
}

export function readVerdicts(root: string, folder: string): Attempt['verdicts'] {
  const read = (stage: Verdict['stage']): Verdict | null => readVerdict(root, verdictPath(folder, stage));
  return { commands: read('commands'), review: read('review'), human: read('human') };
}

/** While an attempt is unfinished, only the verdicts of its stages know what has gone wrong. */
export function attemptSoFar({ reason, findings, verdicts }: Attempt): Pick<Attempt, 'reason' | 'findings'> {
  if (reason !== 'unfinished') return { reason, findings };
  const { commands, review } = verdicts;
  return { reason: commands?.reason ?? review?.reason ?? reason, findings: commands?.findings ?? [] };
}

export function attemptNumbers(root: string, task: string): number[] {
  return listFolders(root, `${taskFolder(task)}/attempts`)
    .map((folder) => basename(folder))
    .filter((name) => /^[1-9]\d*$/.test(name))
    .map(Number)
    .sort((a, b) => a - b);
}

/** `IA.md` is the task `IA`, and `shop/cart/IA.md` is `shop--cart`. */
export function taskOfSpec(specPath: string): string {
  return folderName(specPath.replace(/(\/IA)?\.md$/, ''));
}

export function taskOfBranch(branch: string): string {
  return folderName(`branch-${branch}`);
}

export function taskFolder(task: string): string {
  return `${TASKS}/${task}`;
}

export function attemptFolder(task: string, number: number): string {
  return `${taskFolder(task)}/attempts/${number}`;
}

export function verdictPath(folder: string, stage: Verdict['stage']): string {
  return `${folder}/verdicts/${stage}.json`;
}

/** A damaged verdict counts as none, so its stage runs again. `validate` says what is wrong with it. */
function readVerdict(root: string, path: string): Verdict | null {
  if (!lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile()) return null;
  return unlessRefused(() => readRecord('verdict', root, path));
}

function folderName(path: string): string {
  return path.replaceAll('/', '--').replace(/^\.|[^\p{L}\p{N}._-]/gu, '_');
}
