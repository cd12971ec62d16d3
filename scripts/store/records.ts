import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { ACCEPTED, CONFIG_FILE, IGNORE_FILE, ledgerPath, RECORDS } from '../record-paths.ts';
import type { SchemaName } from '../schema/names.ts';
import type { Config, Documents, Ledger, RunResult } from '../schema/types.ts';
import { queryGit } from '../workspace/git.ts';
import { parseDocument } from './documents.ts';

/** What two branches would each write differently, and so could not merge. */
const LOCAL_RECORDS = ['ledger.json', 'runs/', 'tasks/'];
/** It lists itself, so it needs no commit. */
export const IGNORE_RULES = ['.gitignore', ...LOCAL_RECORDS].map((name) => `/${name}\n`).join('');

export function readConfig(root: string): Config {
  return readRecord('config', root, CONFIG_FILE) ?? {};
}

export function readLedger(root: string, records: string): Ledger {
  const { findings = [] } = readRecord('ledger', root, ledgerPath(records)) ?? {};
  // Entries that only stood in for acceptance files are made anew from those files.
  return { findings: findings.filter(({ spec }) => spec !== ACCEPTED) };
}

/** The folders that may hold a ledger: the repository's own, and each piece's. */
export function listLedgerFolders(root: string): string[] {
  return [RECORDS, ...listFolders(root, `${RECORDS}/programs`).flatMap((program) => listFolders(root, program))];
}

/** The folders directly inside one, relative to the root. */
export function listFolders(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${folder}/${name}`);
}

/** The folders of the archived runs, oldest first, relative to the root. */
export function listArchives(root: string, records: string): string[] {
  const runs = `${records}/runs`;
  if (!existsSync(join(root, runs))) return [];
  const numbers = readdirSync(join(root, runs)).filter((name) => /^\d+$/.test(name));
  return numbers.sort((a, b) => Number(a) - Number(b)).map((name) => `${runs}/${name}`);
}

export function readArchive(root: string, archive: string): RunResult | null {
  return readRecord('run-result', root, `${archive}/run.json`);
}

export function readRecord<Name extends SchemaName>(name: Name, root: string, path: string): Documents[Name] | null {
  const file = join(root, path);
  return existsSync(file) ? parseDocument(name, readFileSync(file, 'utf8'), path) : null;
}

/** Replaces a file of the user's repository whole or not at all. */
export async function writeRecord(root: string, path: string, content: string): Promise<void> {
  if (LOCAL_RECORDS.some((name) => path.startsWith(`${RECORDS}/${name}`))) await ignoreLocalRecords(root);
  await mkdir(dirname(join(root, path)), { recursive: true });
  await writeFileAtomic(join(root, path), content);
}

/** Keeps the local records out of commits, unless the repository already tracks its runs or has rules of its own. */
export async function ignoreLocalRecords(root: string): Promise<void> {
  if (existsSync(join(root, IGNORE_FILE)) || (await queryGit(root, ['ls-files', '--', `${RECORDS}/runs`]))) return;
  await writeRecord(root, IGNORE_FILE, IGNORE_RULES);
}
