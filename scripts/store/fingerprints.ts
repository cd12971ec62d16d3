import { createHash, type Hash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IGNORE_FILE, ledgerPath, RECORDS } from '../record-paths.ts';
import { relatedSpecs } from './programs.ts';
import { IGNORE_RULES } from './records.ts';

/** A digest of what a run is judged by: its program's specifications, its ledger and each entry of `.agent-review/`. */
export function fingerprintRecords(root: string, spec: string, records: string): Record<string, string> {
  const isFolder = lstatSync(join(root, RECORDS), { throwIfNoEntry: false })?.isDirectory();
  const entries = isFolder ? readdirSync(join(root, RECORDS)).map((name) => `${RECORDS}/${name}`) : [];
  const paths = [spec, ...relatedSpecs(root, spec), ledgerPath(records), ...entries];
  const { [IGNORE_FILE]: ofRules, ...others } = fingerprintPaths(root, paths);
  // Any command may write the usual rules at any time.
  const areUsual = ofRules === undefined || ofRules === createHash('sha1').update(IGNORE_RULES).digest('hex');
  return areUsual ? others : { ...others, [IGNORE_FILE]: ofRules };
}

export function fingerprintPaths(root: string, paths: string[]): Record<string, string> {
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
