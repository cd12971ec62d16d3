import { parsePlace, resolveFile } from '../findings/place.ts';
import type { Target } from '../workflow/facts.ts';
import type { Repository } from '../workspace/repository.ts';
import { changedFiles, listFiles, readTreeFile } from '../workspace/trees.ts';
import { relativeToCheckout } from './reply.ts';
import type { BriefContext } from './role.ts';

interface Cited {
  file?: string | null;
  line?: number | null;
  caused_by?: string | null;
}

/** Gives each finding the place that its judge meant. One that the snapshot lacks keeps its file's name, and has no line. */
export async function withTruePlaces<Found extends Cited>(
  findings: Found[],
  target: Target,
  { repository, cwd }: BriefContext,
): Promise<Found[]> {
  if (findings.length === 0) return findings;
  const [all, changes] = await Promise.all([
    listFiles(repository, target.candidate),
    changedFiles(repository, target.base, target.candidate),
  ]);
  const [files, changed] = [new Set(all), changes.map(({ path }) => path)];
  const countLines = lineCounter(repository, target.candidate);
  const fileOf = (cited: string): string => {
    const path = relativeToCheckout(cited, cwd);
    return resolveFile(path, files, changed) ?? path;
  };

  const placed: Found[] = [];
  for (const finding of findings) {
    const inFile = finding.file && !files.has(finding.file) ? parsePlace(finding.file) : null;
    const file = finding.file && fileOf(inFile?.file ?? finding.file);
    const line = finding.line || inFile?.line;
    const exists = file && line && files.has(file) && line <= (await countLines(file));
    const cause = parsePlace(finding.caused_by ?? undefined);
    placed.push({
      ...finding,
      file,
      line: exists ? line : finding.line && null,
      ...(cause && { caused_by: finding.caused_by?.replace(cause.file, () => fileOf(cause.file)) }),
    });
  }
  return placed;
}

/** Counts the lines of a tree's files, reading each once. */
export function lineCounter(repository: Repository, tree: string): (file: string) => Promise<number> {
  const counts = new Map<string, number>();
  return async (file) => {
    if (!counts.has(file))
      counts.set(file, ((await readTreeFile(repository, tree, file)) ?? '').replace(/\n$/, '').split('\n').length);
    return counts.get(file) as number;
  };
}
