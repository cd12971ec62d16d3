/** Git's own numbering: where a side has no lines, its start is the line before. */
export interface Hunk {
  file: string;
  oldFile: string;
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
}

export interface Place {
  file: string;
  line: number;
}

const NEAR_HUNK_LINES = 3;

/**
 * The file of the snapshot that a model meant, or null. Models cite a path as a diff shows it (`b/src/x.js`), or by
 * its last parts alone. `files` are those of the snapshot, and `changed` those that the change touches.
 */
export function resolveFile(cited: string, files: Set<string>, changed: string[]): string | null {
  const path = cited.trim().replaceAll('\\', '/');
  const spellings = [cited, path, path.replace(/^[ab]?\//, '')];
  const exact = spellings.find((each) => files.has(each) || changed.includes(each));
  const endings = changed.filter((each) => spellings.some((spelling) => each.endsWith(`/${spelling}`)));
  return exact ?? (endings.length === 1 ? (endings[0] as string) : null);
}

/** Reads `path:line`, with anything after it. */
export function parsePlace(text: string | undefined): Place | null {
  const [, file, line] = text?.match(/^(.+?):(\d+)/) ?? [];
  return file ? { file, line: Number(line) } : null;
}

/** A deletion lies between `newStart` and the line after it, and each of those is one line away. */
export function isNearHunk({ file, line }: Place, hunk: Hunk): boolean {
  if (hunk.file !== file || hunk.oldLines + hunk.newLines === 0) return false;
  const [first, last] =
    hunk.newLines === 0 ? [hunk.newStart + 1, hunk.newStart] : [hunk.newStart, hunk.newStart + hunk.newLines - 1];
  return line >= first - NEAR_HUNK_LINES && line <= last + NEAR_HUNK_LINES;
}

/** Where a line of the earlier snapshot is now. */
export function followLine({ file, line }: Place, rework: Hunk[]): Place {
  const hunks = rework.filter(({ oldFile }) => oldFile === file);
  let moved = line;
  for (const { oldStart, oldLines, newStart, newLines } of hunks) {
    if (oldLines > 0 && line >= oldStart && line < oldStart + oldLines) {
      moved = newStart + Math.min(line - oldStart, Math.max(newLines - 1, 0));
      break;
    }
    if (oldStart < line) moved += newLines - oldLines;
  }
  return { file: hunks[0]?.file ?? file, line: moved };
}
