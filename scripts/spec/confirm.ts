import { resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Contract } from '../workflow/contract.ts';
import { confirmationDigest } from './digest.ts';
import { readEntries, splitFrontMatter } from './front-matter.ts';
import { parseContract } from './parse.ts';
import { confirmedContract } from './read.ts';
import { readSource } from './source.ts';

/** Records that the user agrees to the specification as it now stands. Only the `confirmed` line is written. */
export async function confirmSpec(root: string, path: string): Promise<Contract> {
  const source = readSource(root, path);
  parseContract(source, path);
  const confirmed = withConfirmation(source);
  const contract = confirmedContract(confirmed, path);
  if (confirmed !== source) await writeFileAtomic(resolve(root, path), confirmed);
  return contract;
}

function withConfirmation(source: string): string {
  const parts = splitFrontMatter(source);
  const lineEnd = /\r\n?|\n/.exec(source)?.[0] ?? '\n';
  const entry = `confirmed: ${confirmationDigest(parts)}${lineEnd}`;
  // The blank line is what Markdown formatters want, and a project's checks may run one.
  if (parts.frontMatter === null) return source.replace(/^\uFEFF?/, `$&---${lineEnd}${entry}---${lineEnd}${lineEnd}`);
  const lines = source.split(/(?<=\n|\r(?!\n))/);
  const entries = readEntries(parts);
  const indent = /^ */.exec(lines[(entries[0]?.line ?? 1) - 1] ?? '')?.[0];
  const old = entries.find(({ key }) => key === 'confirmed');
  return lines.toSpliced(old ? old.line - 1 : 1, old ? old.lastLine - old.line + 1 : 0, indent + entry).join('');
}
