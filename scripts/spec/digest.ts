import { digestOfJson } from '../digest.ts';
import type { Contract } from '../workflow/contract.ts';
import { type Parts, readEntries } from './front-matter.ts';

const DIGEST_LENGTH = 16;

/** Covers the body and every setting but `confirmed`. Line ends, a BOM and the final newline do not count. */
export function confirmationDigest(parts: Parts): string {
  const settings = readEntries(parts)
    .filter(({ key }) => key !== 'confirmed')
    .map(({ key, value }) => [key, value]);
  return shortHash([settings, parts.body.trim()]);
}

/** Tells in a record which specification it was about. It covers only what users wrote, so it survives an upgrade. */
export function contractDigest({ text, kind, fixLevel, profile, after, allowNoop }: Contract): string {
  return shortHash([text.trim(), kind, fixLevel, profile, after, allowNoop]);
}

function shortHash(value: unknown): string {
  return `sha256:${digestOfJson(value).slice(0, DIGEST_LENGTH)}`;
}
