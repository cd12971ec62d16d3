import { parsePatch } from 'diff';
import { type DiffHunk, parseDiff } from '../../workspace/parse-diff.ts';

export interface FilePatch {
  path: string;
  /** What git says of the file besides its lines, such as a rename or a new mode. */
  remarks: string[];
  lines: PatchLine[];
}

export interface PatchLine {
  kind: 'added' | 'removed' | 'kept' | 'hunk';
  text: string;
  before?: number;
  after?: number;
}

const REMARK = /^(?:(?:new|deleted) file|rename from .*|(?:old|new) mode .*|Binary)/gm;

/** The files of a git diff, with their lines numbered for display. */
export function readPatch(diff: string): FilePatch[] {
  return Array.from(parseDiff(diff), ({ header, hunks }) => {
    // The package decodes the names that git has quoted.
    const { oldFileName = '', newFileName = '' } = parsePatch(header)[0] ?? {};
    return {
      path: (newFileName === '/dev/null' ? oldFileName : newFileName).replace(/^[ab]\//, ''),
      remarks: header.match(REMARK) ?? [],
      lines: hunks.flatMap(numberLines),
    };
  });
}

function numberLines(hunk: DiffHunk): PatchLine[] {
  const [heading = '', ...lines] = hunk.text.split('\n');
  let { oldStart: before, newStart: after } = hunk;
  const numbered = lines.flatMap((line): PatchLine[] => {
    const text = line.slice(1);
    if (line.startsWith('+')) return [{ kind: 'added', text, after: after++ }];
    if (line.startsWith('-')) return [{ kind: 'removed', text, before: before++ }];
    return line.startsWith(' ') ? [{ kind: 'kept', text, before: before++, after: after++ }] : [];
  });
  return [{ kind: 'hunk', text: heading }, ...numbered];
}
