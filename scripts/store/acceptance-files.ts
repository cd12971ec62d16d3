import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../digest.ts';
import { ACCEPTED } from '../record-paths.ts';
import type { Acceptance } from '../schema/types.ts';
import { formatDocument } from './documents.ts';
import { readRecord, writeRecord } from './records.ts';

const MAX_NAME_CHARACTERS = 60;
const DIGEST_DIGITS = 10;

/** Relative to the root. */
export function listAcceptanceFiles(root: string): string[] {
  const names = existsSync(join(root, ACCEPTED, '/')) ? readdirSync(join(root, ACCEPTED)) : [];
  return names.filter((name) => /^[^.].*\.json$/.test(name)).map((name) => `${ACCEPTED}/${name}`);
}

export function readAcceptances(root: string, paths: string[] = listAcceptanceFiles(root)): Acceptance[] {
  return paths.flatMap((path) => readRecord('acceptance', root, path) ?? []);
}

/** The file is named after its content and replaces none, so no two branches can write one name differently. */
export async function writeAcceptance(root: string, acceptance: Acceptance): Promise<string> {
  const text = formatDocument(acceptance);
  const words = acceptance.slug.slice(0, MAX_NAME_CHARACTERS).match(/[a-z\d]+/g) ?? [];
  const path = `${ACCEPTED}/${[...words, digestOf(text).slice(0, DIGEST_DIGITS)].join('-')}.json`;
  await writeRecord(root, path, text);
  return path;
}
