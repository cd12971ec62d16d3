import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ownVersion } from '../pack.ts';
import { type Files, readFolder } from '../workspace/folder.ts';

const DIGEST_LENGTH = 12;
const STAMP = /^# veriloop install (\S+) ([\da-f]+)\r?\n/m;

/** The state of the path where a skill or an agent is installed. Veriloop replaces or removes it only if `intact`. */
export type Installed =
  { state: 'absent' | 'foreign' } | { state: 'intact' | 'edited'; version: string; digest: string };

/** Signs files with a comment in the front matter of the `main` one. */
export function addStamp(files: Files, main: string): Files {
  const line = `# veriloop install ${ownVersion()} ${digestOfFiles(files)}\n`;
  return { ...files, [main]: String(files[main]).replace(/^---\r?\n/, `$&${line}`) };
}

/** Reads the state of a skill's folder or an agent's file. */
export function readInstalled(path: string): Installed {
  if (!lstatSync(path, { throwIfNoEntry: false })) return { state: 'absent' };
  const isAgent = path.endsWith('.md');
  const main = isAgent ? path : join(path, 'SKILL.md');
  if (!existsSync(main)) return { state: 'foreign' };
  const text = readFileSync(main, 'utf8');
  const [, version, digest] = STAMP.exec(text) ?? [];
  if (!version || !digest) return { state: 'foreign' };
  const files = { ...(isAgent ? {} : readFolder(path)), [basename(main)]: text.replace(STAMP, '') };
  return { state: digestOfFiles(files) === digest ? 'intact' : 'edited', version, digest };
}

/** Ignores line endings and .DS_Store files, which git and Finder change without the user editing anything. */
export function digestOfFiles(files: Files): string {
  const hash = createHash('sha256');
  for (const path of Object.keys(files).sort()) {
    if (basename(path) !== '.DS_Store') hash.update(`${path}\0${String(files[path]).replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}
