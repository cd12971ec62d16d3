import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isUneditedReport, markReport } from '../workspace/records.ts';
import { writeRecord } from './records.ts';

/** Where REVIEW.md or PRD.md goes: beside a person's own file of that name, or one that they edited, never over it. */
export function reportPath(root: string, folder: string, name: string): string {
  const usual = posix.join(folder, `${name}.md`);
  return isOursOrAbsent(join(root, usual)) ? usual : posix.join(folder, `${name}.veriloop.md`);
}

export async function writeReport(
  root: string,
  path: string,
  markdown: string,
  finishedSpec: string | null = null,
): Promise<string> {
  if (!isOursOrAbsent(join(root, path)))
    throw new Error(`${path} was written or edited by someone else. Move it away.`);
  await writeRecord(root, path, markReport(markdown, finishedSpec));
  return path;
}

function isOursOrAbsent(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && isUneditedReport(readFileSync(file, 'utf8')));
}
