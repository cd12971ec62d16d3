import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { isInert, isTestCase, matchAny } from '../evidence/paths.ts';
import { redactDiff } from '../evidence/redact.ts';
import { git, joinRecords } from '../workspace/git.ts';
import { withIndex } from '../workspace/index-file.ts';
import { parseDiff, pathsOf } from '../workspace/parse-diff.ts';
import type { Repository } from '../workspace/repository.ts';
import { quote } from './brief-text.ts';

type Pieces = AsyncIterable<string> | string[];

/** One file's patch, which waits on disk until its place in the order is known. */
interface Part {
  path: string;
  bytes: number;
  read(): Buffer;
}

const MAX_INLINE_DIFF_BYTES = 60_000;
const MAX_LISTED_FILES = 200;
const hasGeneratedName = matchAny([
  '**/*{.lock,.lockb,.lockfile,-lock.json,-lock.yaml}',
  '**/{npm-shrinkwrap.json,go.sum,go.work.sum,Package.resolved}',
  '**/*.{min.js,min.css,js.map,css.map,pb.go}',
  '**/*_pb2.py',
]);

/**
 * Writes the whole diff to `file`, redacted, source first and generated files last. Gives what a brief shows of it,
 * or null where it is empty.
 */
export function showDiff(diff: Pieces, file: string, repository: Repository, base: string): Promise<string | null> {
  return withIndex(repository, async (temporary) => {
    const descriptor = openSync(temporary, 'w+');
    try {
      return await showParts(await storeParts(diff, descriptor), file, repository, base);
    } finally {
      closeSync(descriptor);
    }
  });
}

async function storeParts(diff: Pieces, descriptor: number): Promise<Part[]> {
  const parts: Part[] = [];
  let end = 0;
  for await (const piece of redactDiff(diff)) {
    // Tools that read files take one with a NUL byte for binary.
    for (const patch of parseDiff(piece.replaceAll('\0', '␀'))) {
      const [start, bytes] = [end, Buffer.byteLength(patch.text)];
      writeFileSync(descriptor, patch.text);
      end += bytes;
      const read = () => {
        const buffer = Buffer.alloc(bytes);
        readSync(descriptor, buffer, 0, bytes, start);
        return buffer;
      };
      // A slice would keep alive the whole piece that it was cut from.
      parts.push({ path: structuredClone(pathsOf(patch).file), bytes, read });
    }
  }
  return parts;
}

async function showParts(parts: Part[], file: string, repository: Repository, base: string): Promise<string | null> {
  const marked = fits(parts) ? new Set() : await findMarkedGenerated(repository, base, parts);
  const isGenerated = ({ path }: Part): boolean => hasGeneratedName(path) || marked.has(path);
  const rank = ({ path }: Part): number => (isInert(path) ? 2 : Number(isTestCase(path)));
  const written = parts.filter((part) => !isGenerated(part)).sort((a, b) => rank(a) - rank(b));
  const generated = parts.filter(isGenerated);
  const all = [...written, ...generated];
  await writeFile(file, readParts(all));

  if (all.length === 0) return null;
  if (fits(all)) return quoteParts(all);
  const shown = fits(written)
    ? written.length > 0 && quoteParts(written)
    : `The diff is too long to show here. Read all of it in ${file}. It touches ${all.length} files, beginning with:\n\n${listPaths(written)}`;
  const named =
    generated.length > 0 &&
    `These lockfiles and generated files changed too, and come last in ${file}. Search them where the rest of the change gives you a reason. You need not read them through, nor report them as unread.\n\n${listPaths(generated)}`;
  return [shown, named].filter(Boolean).join('\n\n');
}

function fits(parts: Part[]): boolean {
  return parts.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_INLINE_DIFF_BYTES;
}

/** By the base's `.gitattributes`, so that a change cannot mark its own code as not worth reading. */
function findMarkedGenerated(repository: Repository, base: string, parts: Part[]): Promise<Set<string>> {
  return withIndex(repository, async (index) => {
    await git(repository, ['read-tree', base], { index });
    const input = joinRecords(parts.map(({ path }) => path));
    const args = ['check-attr', '--cached', '-z', '--stdin', 'linguist-generated'];
    const answers = (await git(repository, args, { index, input })).matchAll(/([^\0]+)\0[^\0]+\0([^\0]*)\0/g);
    return new Set([...answers].flatMap(([, path = '', value]) => (value === 'set' || value === 'true' ? path : [])));
  });
}

function* readParts(parts: Part[]): Iterable<Buffer> {
  for (const { read } of parts) yield read();
}

function quoteParts(parts: Part[]): string {
  return quote([...readParts(parts)].join(''), 'diff');
}

function listPaths(parts: Part[]): string {
  return quote(
    parts
      .slice(0, MAX_LISTED_FILES)
      .map(({ path }) => path)
      .join('\n'),
  );
}
