import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { CONFIG_FILE, ledgerPath, RECORDS } from '../record-paths.ts';
import type { SchemaName } from '../schema/names.ts';
import type { Config, Documents, Ledger, RunResult } from '../schema/types.ts';
import { parseDocument } from './documents.ts';

export function readConfig(root: string): Config {
  return readRecord('config', root, CONFIG_FILE) ?? {};
}

export function readLedger(root: string, records: string): Ledger {
  return readRecord('ledger', root, ledgerPath(records)) ?? { findings: [] };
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
  await mkdir(dirname(join(root, path)), { recursive: true });
  await writeFileAtomic(join(root, path), content);
}
