import { createHash, type Hash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RECORDS } from './records.ts';

/** A digest of the specification, of the run's ledger and of each entry of `.agent-review/`, which snapshots leave out. */
export function fingerprintRecords(root: string, spec: string, records: string): Record<string, string> {
  const entries = lstatSync(join(root, RECORDS), { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(join(root, RECORDS))
    : [];
  const paths = [spec, `${records}/ledger.json`, ...entries.map((name) => `${RECORDS}/${name}`)];
  return Object.fromEntries(paths.map((path) => [path, fingerprint(join(root, path))]));
}

/** A digest of a file, or of all that a folder holds. */
export function fingerprint(path: string): string {
  return addEntry(createHash('sha1'), path).digest('hex');
}

function addEntry(hash: Hash, path: string): Hash {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return hash.update(readFileSync(path));
  if (!stats?.isDirectory()) return hash.update(stats ? 'special' : 'absent');
  for (const name of readdirSync(path).sort()) addEntry(hash.update(`\0${name}\0`), join(path, name));
  return hash;
}
