import { readFileSync, renameSync, rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { listArchives } from './records.ts';

/** Contents by relative path. A large file comes in pieces. */
export type ArchiveFiles = Map<string, string | Buffer | AsyncIterable<string>>;

const NUMBER_DIGITS = 3;

/** The folder for the run that started at this time: the next number, or the one that it had before a crash. */
export function archiveFolder(root: string, records: string, startedAt: string): string {
  const last = listArchives(root, records).at(-1);
  if (last && startOfArchive(join(root, last)) === startedAt) return last;
  return `${records}/runs/${String(Number(basename(last ?? '0')) + 1).padStart(NUMBER_DIGITS, '0')}`;
}

/** The folder appears whole or not at all. */
export async function writeArchive(folder: string, files: ArchiveFiles): Promise<void> {
  const draft = join(dirname(folder), '.draft');
  rmSync(draft, { recursive: true, force: true });
  for (const [path, content] of files) {
    await mkdir(dirname(join(draft, path)), { recursive: true });
    await writeFile(join(draft, path), content);
  }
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
