import type { Finding } from '../schema/types.ts';
import type { FindingDraft } from './draft.ts';
import type { Hunk } from './place.ts';

const CHANGE_WINDOW_LINES = 3;
const ANCHOR_WINDOW_LINES = 10;

export interface Windows {
  /** From the base to the candidate. */
  change: Hunk[];
  /** From the previous review's snapshot to the candidate. */
  rework: Hunk[];
  /** The previous review's Failed findings. */
  anchors: Pick<Finding, 'file' | 'line'>[];
}

interface Place {
  file: string;
  line: number;
}

/** Marks the findings of a later review that nothing ties to the change, so that a rework converges. */
export function markPreExisting(drafts: FindingDraft[], { change, rework, anchors }: Windows): FindingDraft[] {
  const earlier = anchors.flatMap(({ file, line }) => (file && line ? [{ file, line }] : []));
  const places = [...earlier, ...earlier.map((place) => follow(place, rework))];
  const isInWindow = (place: Place): boolean =>
    change.some((hunk) => isNearHunk(place, hunk)) ||
    places.some(({ file, line }) => file === place.file && Math.abs(line - place.line) <= ANCHOR_WINDOW_LINES);

  return drafts.map((draft) => {
    const { file, line, severity, spec, reproduction } = draft;
    if (!file || !line || severity === 'critical' || spec) return draft;
    if (reproduction?.base === 'pass' && reproduction.candidate === 'fail') return draft;
    return [{ file, line }, ...causeOf(draft)].some(isInWindow) ? draft : { ...draft, pre_existing: true };
  });
}

/** Where a line of the earlier snapshot is now. */
function follow({ file, line }: Place, rework: Hunk[]): Place {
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

/** A deletion lies between `newStart` and the line after it, and each of those is one line away. */
function isNearHunk({ file, line }: Place, hunk: Hunk): boolean {
  if (hunk.file !== file || hunk.oldLines + hunk.newLines === 0) return false;
  const [first, last] =
    hunk.newLines === 0 ? [hunk.newStart + 1, hunk.newStart] : [hunk.newStart, hunk.newStart + hunk.newLines - 1];
  return line >= first - CHANGE_WINDOW_LINES && line <= last + CHANGE_WINDOW_LINES;
}

function causeOf({ caused_by }: FindingDraft): Place[] {
  const [, file, line] = caused_by?.match(/^(.+?):(\d+)/) ?? [];
  return file ? [{ file, line: Number(line) }] : [];
}
