import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Archived } from '../workflow/close.ts';

/** A finished run keeps only its journal, and its agent calls where they could not be archived. */
export async function tidy(folder: string, { archive }: Archived): Promise<void> {
  const kept = ['journal.jsonl', ...(archive === null ? ['calls'] : [])];
  const names = (await readdir(folder)).filter((name) => !kept.includes(name));
  await Promise.all(names.map((name) => rm(join(folder, name), { recursive: true, force: true })));
}
