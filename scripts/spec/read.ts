import { UsageError } from '../usage-error.ts';
import { shellWord } from '../wording.ts';
import type { Contract } from '../workflow/contract.ts';
import { confirmationDigest } from './digest.ts';
import { readEntries, splitFrontMatter } from './front-matter.ts';
import { parseContract } from './parse.ts';
import { readSource } from './source.ts';

/** The confirmed contract at `path`, which is relative to `root`. */
export function readContract(root: string, path: string): Contract {
  return confirmedContract(readSource(root, path), path);
}

/** The contract in `source`, provided that it is unchanged since it was confirmed. */
export function confirmedContract(source: string, path: string): Contract {
  const contract = parseContract(source, path);
  const parts = splitFrontMatter(source);
  const confirmed = readEntries(parts).find(({ key }) => key === 'confirmed');
  if (confirmed?.value === confirmationDigest(parts)) return contract;
  const cause = String(confirmed?.value).startsWith('sha256:')
    ? 'was edited after it was confirmed'
    : 'is not confirmed';
  throw new UsageError(
    `${path}:${confirmed?.line ?? 1}: the specification ${cause}. Read it, then run \`veriloop confirm ${shellWord(path)}\`.`,
  );
}

/** Null for a draft, which may have gaps. What was once confirmed has to be unchanged, or an edit would switch its checks off. */
export function readUnlessDraft(root: string, path: string): Contract | null {
  const source = readSource(root, path);
  return /^confirmed: *["']?sha256:/m.test(source) ? confirmedContract(source, path) : null;
}
