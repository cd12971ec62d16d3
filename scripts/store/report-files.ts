import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { REPORT_MARKER } from '../workspace/records.ts';
import { writeRecord } from './records.ts';

/** Where REVIEW.md or PRD.md goes: beside a person's own file of that name, never over it. */
export function reportPath(root: string, folder: string, name: string): string {
  const usual = posix.join(folder, `${name}.md`);
  return isOursOrAbsent(join(root, usual)) ? usual : posix.join(folder, `${name}.veriloop.md`);
}

export async function writeReport(root: string, path: string, markdown: string): Promise<string> {
  if (!isOursOrAbsent(join(root, path))) throw new Error(`${path} is not Veriloop's own. Move it away.`);
  await writeRecord(root, path, `${REPORT_MARKER}\n${markdown}`);
  return path;
}

function isOursOrAbsent(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && readFileSync(file, 'utf8').startsWith(REPORT_MARKER));
}
