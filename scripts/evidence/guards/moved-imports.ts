import { posix } from 'node:path';
import type { FileChange } from '../../workflow/facts.ts';
import { readTreeFile } from '../../workspace/trees.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import type { TestChange } from '../test-changes.ts';

/** The module in a JavaScript or Python import. */
const SPECIFIER =
  /(?<=\b(?:from|import|require|mock|doMock|unmock|(?:require|import)Actual)[ (]['"])[^'"\n]+|(?<=^from )[\w.]+(?= import )/gm;

/**
 * Tests in which nothing changed but imports of source files that have moved. Their base versions could not load,
 * and they assert what they did before.
 */
export async function findFollowers(
  scratch: ScratchCheckout,
  changes: FileChange[],
  tests: TestChange[],
): Promise<string[]> {
  const source = changes.filter(({ path }) => !tests.some((test) => test.path === path));
  const modules = (isWanted: (change: FileChange) => boolean) =>
    source.filter(isWanted).map(({ path }) => stemOf(path));
  const [gone, present] = [
    modules(({ status }) => status === 'deleted'),
    modules(({ status }) => status !== 'deleted'),
  ];
  if (gone.length === 0) return [];

  const followers: string[] = [];
  for (const { path } of tests.filter(({ kind, status }) => kind === 'test' && status === 'modified')) {
    const before = (await readTreeFile(scratch.repository, scratch.target.base, path)) ?? '';
    const after = (await readTreeFile(scratch.repository, scratch.target.candidate, path)) ?? '';
    if (before.replace(SPECIFIER, '') !== after.replace(SPECIFIER, '')) continue;
    const [old, current] = [before.match(SPECIFIER) ?? [], after.match(SPECIFIER) ?? []];
    const follows = old.every(
      (from, index) =>
        from === current[index] || (leadsTo(path, from, gone) && leadsTo(path, current[index] ?? '', present)),
    );
    if (follows) followers.push(path);
  }
  return followers;
}

function leadsTo(importer: string, specifier: string, stems: string[]): boolean {
  if (!importer.endsWith('.py')) return stems.includes(stemOf(posix.join(posix.dirname(importer), specifier)));
  return stems.some((stem) => `/${stem}`.endsWith(`/${specifier.replaceAll('.', '/')}`));
}

function stemOf(path: string): string {
  return path.replace(/\.(?:[cm]?[jt]sx?|py)$/, '').replace(/\/(?:index|__init__)$/, '');
}
