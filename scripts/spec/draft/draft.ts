import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { describeError, UsageError } from '../../usage-error.ts';
import { readBlocks } from '../blocks.ts';
import { locateFaults } from '../fault.ts';
import { isShell } from '../fences.ts';
import { splitFrontMatter } from '../front-matter.ts';
import { findGaps, type Gap } from '../gaps.ts';
import { readSource } from '../source.ts';
import { convertDocument } from './convert.ts';

/** A file, relative to the root, or the words of a request. */
export type Origin = { path: string } | { request: string };

const LOOKS_LIKE_PATH = /^\S*(\/\S*|\.\w+)$/;

/** Writes an unconfirmed specification where `place` puts one of its title, over no other file. `checks` are the repository's own. */
export async function draftSpec(
  root: string,
  origin: Origin,
  checks: string[],
  place: (title: string) => string,
): Promise<{ path: string; gaps: Gap[] }> {
  const text = 'path' in origin ? convertFile(root, origin.path, checks) : convertRequest(origin.request, checks);
  const out = place(text.slice('# '.length, text.indexOf('\n')));
  const gaps = locateFaults(out, () => findGaps(readBlocks(splitFrontMatter(text))));
  const file = resolve(root, out);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
  } catch (error) {
    const cause = existsSync(file) ? 'already exists.' : `cannot be written. ${describeError(error as Error)}`;
    throw new UsageError(`${out} ${cause} Name another file with --out.`);
  }
  return { path: out, gaps };
}

function convertFile(root: string, path: string, checks: string[]): string {
  const commands = [...checks, ...findQuickstartCommands(root, path)];
  return locateFaults(path, () => convertDocument(readSource(root, path), commands));
}

function convertRequest(request: string, checks: string[]): string {
  refusePathLike(request);
  return locateFaults('request', () => convertDocument(request, checks));
}

/** A misspelt file name is no request. */
export function refusePathLike(request: string): void {
  if (LOOKS_LIKE_PATH.test(request)) {
    throw new UsageError(`${request} does not exist. Name a document, or describe the change in a sentence.`);
  }
}

/** spec-kit keeps a feature's commands in a quickstart.md beside its specification. */
export function findQuickstartCommands(root: string, document: string): string[] {
  const path = join(dirname(document), 'quickstart.md');
  if (!existsSync(resolve(root, path))) return [];
  return locateFaults(path, () => readBlocks(splitFrontMatter(readSource(root, path))))
    .flatMap((block) => (block.type === 'code' && isShell(block.language) ? block.value.split('\n') : []))
    .filter((line) => /^\s*[^#\s]/.test(line));
}
