import type { Finding } from '../schema/types.ts';
import { basisOf, type FindingDraft } from './finding.ts';
import { slugOf } from './naming.ts';
import { followLine, type Hunk, isNearHunk, type Place, parsePlace } from './place.ts';

const ANCHOR_WINDOW_LINES = 10;

export interface Windows {
  /** From the base to the candidate. */
  change: Hunk[];
  /** The change as the previous review saw it. */
  reviewed: Hunk[];
  /** From the previous review's snapshot to the candidate. */
  rework: Hunk[];
  /** The Failed findings that were open when the round began. */
  anchors: Pick<Finding, 'slug' | 'file' | 'line'>[];
}

/** Marks the findings of a later review that nothing ties to the change, so that a rework converges. */
export function markPreExisting(
  drafts: FindingDraft[],
  { change, reviewed, rework, anchors }: Windows,
): FindingDraft[] {
  const earlier = anchors.flatMap(({ file, line }) => (file && line ? [{ file, line }] : []));
  const places = [...earlier, ...earlier.map((place) => followLine(place, rework))];
  // What a rework took back is in no hunk of the change, and its other hunks may have come with a merge.
  const own = [...change, ...rework.filter((hunk) => reviewed.some((earlier) => alters(hunk, earlier)))];
  const isInWindow = (place: Place): boolean =>
    own.some((hunk) => isNearHunk(place, hunk)) ||
    places.some(({ file, line }) => file === place.file && Math.abs(line - place.line) <= ANCHOR_WINDOW_LINES);
  const open = new Set(anchors.map(({ slug }) => slug));

  return drafts.map((draft) => {
    const { file, line, title, severity, spec } = draft;
    if (!file || !line || severity === 'critical' || spec) return draft;
    if (basisOf(draft) === 'regression' || open.has(slugOf(file, title))) return draft;
    const cause = parsePlace(draft.caused_by);
    return isInWindow({ file, line }) || (cause && isInWindow(cause)) ? draft : { ...draft, pre_existing: true };
  });
}

function alters({ oldFile, oldStart, oldLines }: Hunk, { file, newStart, newLines }: Hunk): boolean {
  return oldFile === file && oldStart <= newStart + newLines && newStart <= oldStart + oldLines;
}
