import { createHash } from 'node:crypto';
import { type Parts, readEntries } from './front-matter.ts';

const DIGEST_LENGTH = 16;

/** Covers the body and every setting but `confirmed`. Line ends, a BOM and the final newline do not count. */
export function digestOf(parts: Parts): string {
  const settings = readEntries(parts)
    .filter(({ key }) => key !== 'confirmed')
    .map(({ key, value }) => [key, value]);
  const hash = createHash('sha256').update(JSON.stringify([settings, parts.body.trim()]));
  return `sha256:${hash.digest('hex').slice(0, DIGEST_LENGTH)}`;
}
