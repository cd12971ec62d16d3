import { lstat, readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { redact } from '../evidence/redact.ts';
import { listFindings } from '../findings/describe.ts';
import type { Finding } from '../schema/types.ts';
import type { Rework } from './assignment.ts';
import { quote } from './brief-text.ts';
import type { Desk } from './role.ts';

const MAX_VERDICT_BYTES = 1024 * 1024;

/** Opens a fixer's brief in the stage. A verdict that cannot be copied keeps its own path, and `note` says why. */
export async function reworkSection(
  { number, stage, verdict }: Rework,
  findings: Finding[],
  { cwd, files }: Desk,
): Promise<{ section: string; verdict: string; note?: string }> {
  const [original, copy] = [resolve(cwd, verdict), join(files.staging, basename(verdict))];
  const fault = await copyVerdict(original, copy).then(
    () => null,
    (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? 'it is missing' : error.message),
  );
  const path = fault ? original : copy;
  const section = `## Rework ${number} (${stage})

The ${stage} stage found these items. Fix them and nothing else. Build on the work as it is, and do not rebase.

${quote(listFindings(findings))}

For detail, read the verdict: ${path}`;
  return { section, verdict: path, ...(fault && { note: `verdict copy skipped: ${verdict}: ${fault}` }) };
}

async function copyVerdict(original: string, copy: string): Promise<void> {
  const stats = await lstat(original);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > MAX_VERDICT_BYTES) throw new Error('it is larger than 1 MiB');
  await writeFile(copy, redact(await readFile(original, 'utf8')));
}
