import { parsePatch } from 'diff';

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

/** The files of a git diff. Hunks are not held to their counts, since redaction can take lines away. */
export function readPatch(diff: string): FilePatch[] {
  const patches = diff.split(/(?<![^\n])(?=diff --git )/).filter((patch) => patch.startsWith('diff --git '));
  return patches.map((patch) => {
    const [header = '', ...hunks] = patch.split(/(?<=\n)(?=@@ -)/);
    const { oldFileName = '', newFileName = '' } = parsePatch(header)[0] ?? {};
    return {
      path: (newFileName === '/dev/null' ? oldFileName : newFileName).replace(/^[ab]\//, ''),
      remarks: header.match(REMARK) ?? [],
      lines: hunks.flatMap(numberLines),
    };
  });
}

function numberLines(hunk: string): PatchLine[] {
  const [heading = '', ...lines] = hunk.split('\n');
  let before = Number(/-(\d+)/.exec(heading)?.[1]);
  let after = Number(/\+(\d+)/.exec(heading)?.[1]);
  const numbered = lines.flatMap((line): PatchLine[] => {
    const text = line.slice(1);
    if (line.startsWith('+')) return [{ kind: 'added', text, after: after++ }];
    if (line.startsWith('-')) return [{ kind: 'removed', text, before: before++ }];
    return line.startsWith(' ') ? [{ kind: 'kept', text, before: before++, after: after++ }] : [];
  });
  return [{ kind: 'hunk', text: heading }, ...numbered];
}
