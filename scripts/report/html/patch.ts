import { type DiffHunk, parseDiff, pathsOf } from '../../workspace/parse-diff.ts';

export interface FilePatch {
  path: string;
  /** What git says of the file besides its lines, such as a rename or a new mode. */
  remarks: string[];
  lines(): Iterable<PatchLine>;
}

export interface PatchLine {
  kind: 'added' | 'removed' | 'kept' | 'hunk';
  text: string;
  before?: number;
  after?: number;
}

const REMARK = /^(?:(?:new|deleted) file|rename from .*|(?:old|new) mode .*|Binary)/gm;

/** The files of a git diff. Their lines are numbered on demand, since a page shows few of a large diff's. */
export function readPatch(diff: string): FilePatch[] {
  return Array.from(parseDiff(diff), (patch) => ({
    path: pathsOf(patch).file,
    remarks: patch.header.match(REMARK) ?? [],
    lines: () => numberLines(patch.hunks),
  }));
}

function* numberLines(hunks: DiffHunk[]): Generator<PatchLine> {
  for (const hunk of hunks) {
    const [heading = '', ...lines] = hunk.text.split('\n');
    let { oldStart: before, newStart: after } = hunk;
    yield { kind: 'hunk', text: heading };
    for (const line of lines) {
      const text = line.slice(1);
      if (line.startsWith('+')) yield { kind: 'added', text, after: after++ };
      else if (line.startsWith('-')) yield { kind: 'removed', text, before: before++ };
      else if (line.startsWith(' ')) yield { kind: 'kept', text, before: before++, after: after++ };
    }
  }
}
