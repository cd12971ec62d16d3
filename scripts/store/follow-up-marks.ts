import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { programOf, recordsOf } from './programs.ts';
import { writeRecord } from './records.ts';

/** A finished piece's findings are pending until a follow-up has collected them, which happens once. */
export type FollowUpMark = 'followup_pending' | 'collected';

export function readFollowUpMark(root: string, spec: string): string | null {
  const file = join(root, markPath(root, spec));
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : null;
}

export function writeFollowUpMark(root: string, spec: string, mark: FollowUpMark): Promise<void> {
  return writeRecord(root, markPath(root, spec), `${mark}\n`);
}

/** Where the specification is a piece of a program, leaves its findings for a follow-up to collect, once. */
export async function markFinishedPiece(root: string, spec: string): Promise<void> {
  if (programOf(root, spec) !== null && readFollowUpMark(root, spec) === null)
    await writeFollowUpMark(root, spec, 'followup_pending');
}

function markPath(root: string, spec: string): string {
  return `${recordsOf(root, spec)}/followup`;
}
