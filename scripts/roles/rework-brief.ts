import { lstat, readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { redact } from '../evidence/redact.ts';
import { findingLines } from '../findings/finding.ts';
import type { Finding } from '../schema/types.ts';
import type { Rework } from '../workflow/assignment.ts';
import { quote } from './brief-text.ts';
import type { BriefContext } from './role.ts';

const MAX_VERDICT_BYTES = 1024 * 1024;

/** Opens the brief of a fixer that works from a verdict. A verdict that cannot be copied keeps its own path, and `note` says why. */
export async function reworkSection(
  { number, stage, verdict }: Rework,
  findings: Finding[],
  context: BriefContext,
): Promise<{ section: string; verdict: string; note?: string }> {
  const { path, note } = await lendVerdict(verdict, basename(verdict), context);
  const section = `## Rework ${number} (${stage})

The ${stage} stage found these items. Fix them and nothing else. Build on the work as it is, and do not rebase.

${quote(findingLines(findings))}

For detail, read the verdict: ${path}`;
  return { section, verdict: path, ...(note && { note }) };
}

/** Copies a verdict into a worker's staging directory, under `name`. */
export async function lendVerdict(
  verdict: string,
  name: string,
  { cwd, files }: BriefContext,
): Promise<{ path: string; note?: string }> {
  const [original, copy] = [resolve(cwd, verdict), join(files.staging, name)];
  return copyVerdict(original, copy).then(
    () => ({ path: copy }),
    (error: NodeJS.ErrnoException) => ({
      path: original,
      note: `verdict copy skipped: ${verdict}: ${error.code === 'ENOENT' ? 'it is missing' : error.message}`,
    }),
  );
}

async function copyVerdict(original: string, copy: string): Promise<void> {
  const stats = await lstat(original);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > MAX_VERDICT_BYTES) throw new Error('it is larger than 1 MiB');
  await writeFile(copy, redact(await readFile(original, 'utf8')));
}
