import { parsePatch } from 'diff';
import type { Hunk } from '../findings/place.ts';

/** One file's part of a git diff. */
export interface FileDiff {
  /** All of it: the header, followed by each hunk's text. */
  text: string;
  /** From `diff --git` up to the first hunk. A binary file, a pure rename or a change of mode has nothing else. */
  header: string;
  hunks: DiffHunk[];
}

export interface DiffHunk extends Pick<Hunk, 'oldStart' | 'oldLines' | 'newStart' | 'newLines'> {
  /** The `@@` line and the lines under it. */
  text: string;
}

const HUNK_HEADING = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/**
 * Reads git's unified diff one file at a time. It does not check a hunk against its line counts, as the `diff`
 * package does, because redaction can remove lines. Nor does it split hunks into lines, which few callers need.
 */
export function* parseDiff(diff: string): Generator<FileDiff> {
  for (const file of splitBefore('diff --git ', diff)) {
    if (!file.startsWith('diff --git ')) continue;
    const [header = '', ...hunks] = splitBefore('@@ -', file);
    yield { text: file, header, hunks: hunks.map(parseHunk) };
  }
}

/** The file's path before the change and after it. For a new or deleted file, both are the one that it has. */
export function pathsOf({ header }: FileDiff): { oldFile: string; file: string } {
  // The package decodes the names that git has quoted.
  const { oldFileName = '', newFileName = '' } = parsePatch(header)[0] ?? {};
  const names = [oldFileName, newFileName].filter((name) => name !== '/dev/null');
  const [oldFile = '', file = oldFile] = names.map((name) => name.replace(/^[ab]\//, ''));
  return { oldFile, file };
}

/** Starts a new part at each line that begins with `marker`. A line of content cannot: it begins with its sign. */
function splitBefore(marker: string, text: string): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf(`\n${marker}`, start) + 1 || text.length;
    parts.push(text.slice(start, end));
    start = end;
  }
  return parts;
}

function parseHunk(text: string): DiffHunk {
  const [, oldStart = 0, oldLines = 1, newStart = 0, newLines = 1] = HUNK_HEADING.exec(text) ?? [];
  return {
    oldStart: Number(oldStart),
    oldLines: Number(oldLines),
    newStart: Number(newStart),
    newLines: Number(newLines),
    text,
  };
}
