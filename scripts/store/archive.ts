import { readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeFolder } from '../workspace/folder.ts';
import { listArchives } from './records.ts';

const NUMBER_DIGITS = 3;

/** The folder for the run that started at this time: the next number, or the one that it had before a crash. */
export function archiveFolder(root: string, records: string, startedAt: string): string {
  const last = listArchives(root, records).at(-1);
  if (last && startOfArchive(join(root, last)) === startedAt) return last;
  return `${records}/runs/${String(Number(basename(last ?? '0')) + 1).padStart(NUMBER_DIGITS, '0')}`;
}

/** The folder appears whole or not at all. */
export function writeArchive(folder: string, files: Map<string, string | Buffer>): void {
  const draft = join(dirname(folder), '.draft');
  rmSync(draft, { recursive: true, force: true });
  writeFolder(draft, Object.fromEntries(files));
  rmSync(folder, { recursive: true, force: true });
  renameSync(draft, folder);
}

function startOfArchive(folder: string): string | null {
  try {
    return JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8')).started_at;
  } catch {
    return null;
  }
}
