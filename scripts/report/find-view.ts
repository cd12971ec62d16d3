import { existsSync, readFileSync } from 'node:fs';
import { join, posix, relative, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { RECORDS } from '../record-paths.ts';
import { readArchive } from '../store/records.ts';
import { readAttempt } from '../store/tasks.ts';
import { UsageError } from '../usage-error.ts';
import type { View } from './view.ts';
import { viewAttempt } from './views/attempt.ts';
import { viewRun } from './views/run.ts';

const RUNS = ['runs/+([0-9])/run.json', 'programs/**/runs/+([0-9])/run.json'];
const ATTEMPTS = 'tasks/*/attempts/+([0-9])/attempt.json';
const MAX_NAMED = 5;

/** A run or an attempt on disk. */
interface Stored {
  folder: string;
  task: string | null;
  number: number;
}

/** The run or verdict that `name` means: a run's number, a folder, a task or a piece. Without one, the latest. */
export function findView(root: string, cwd: string, name: string | undefined): View {
  const all = listStored(root);
  const meant = name === undefined ? all : all.filter(isMeantBy(name, relative(root, resolve(cwd, name))));
  // Within one series the number tells which is the latest, so no other record has to be readable.
  const lastOfEach = new Map(meant.map((stored) => [posix.dirname(stored.folder), stored]));
  const read = [...lastOfEach.values()].flatMap((stored) => readStored(root, stored) ?? []);
  const latest = read.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)).at(-1);
  if (!latest) throw new UsageError(explainAbsence(name, all));
  const diffFile = join(root, latest.folder, 'change.diff');
  return { ...latest.view, diff: existsSync(diffFile) ? readFileSync(diffFile, 'utf8') : undefined };
}

function listStored(root: string): Stored[] {
  return fastGlob
    .sync([...RUNS, ATTEMPTS], { cwd: join(root, RECORDS), followSymbolicLinks: false })
    .map((file) => ({
      folder: posix.join(RECORDS, posix.dirname(file)),
      task: /^tasks\/([^/]+)/.exec(file)?.[1] ?? null,
      number: Number(posix.basename(posix.dirname(file))),
    }))
    .sort((a, b) => a.number - b.number);
}

function isMeantBy(name: string, path: string): (stored: Stored) => boolean {
  const folders = [path, name, `${RECORDS}/tasks/${name}`, `${RECORDS}/programs/${name}`];
  return ({ folder, number }) =>
    (number === Number(name) && folder.startsWith(`${RECORDS}/runs/`)) ||
    folders.some((each) => `${folder}/`.startsWith(posix.join(each, '/')) || posix.dirname(each) === folder);
}

function readStored(root: string, { folder, task, number }: Stored): { folder: string; at: string; view: View } | null {
  if (task !== null) {
    const attempt = readAttempt(root, task, number);
    return attempt && { folder, at: attempt.ended_at ?? attempt.started_at, view: viewAttempt(attempt) };
  }
  const run = readArchive(root, folder);
  return run && { folder, at: run.ended_at, view: viewRun(run, folder) };
}

function explainAbsence(name: string | undefined, all: Stored[]): string {
  if (all.length === 0)
    return 'No run has ended here, and no verdict has been given. Start with `veriloop review` or `veriloop run IA.md`; `veriloop status` shows a run that is under way.';
  const names = [...new Set(all.map(({ task, folder }) => task ?? folder))].slice(-MAX_NAMED);
  return `"${name}" is no run, task or folder of records. Leave it out for the latest, or name one such as: ${names.join(', ')}`;
}
