import type { Hunk } from './place.ts';

type Range = [first: number, last: number];

/**
 * Of one file's diff since the base, the hunks that hold something new both since the base (`change`) and since the
 * previous review (`rework`). What came in with the target branch is in only one of the two, and drops out.
 */
export function selectIncrement(diff: string, change: Hunk[], rework: Hunk[]): string {
  const fresh = change.flatMap((own) => rework.flatMap((recent) => overlap(rangeOf(own), rangeOf(recent))));
  return diff
    .split(/(?<=\n)(?=diff --git )/)
    .map((patch) => {
      const [header = '', ...hunks] = patch.split(/(?<=\n)(?=@@ )/);
      const kept = hunks.filter((hunk) => fresh.some((range) => overlap(range, shownBy(hunk)).length > 0));
      // A binary file, a rename or a change of mode has no lines to choose from.
      return kept.length > 0 || hunks.length === 0 ? header + kept.join('') : '';
    })
    .join('');
}

/** A deletion lies half-way between two lines. */
function rangeOf({ newStart, newLines }: Hunk): Range {
  return newLines === 0 ? [newStart + 0.5, newStart + 0.5] : [newStart, newStart + newLines - 1];
}

function shownBy(hunk: string): Range {
  const [, start = 0, lines = 1] = hunk.match(/^@@ \S+ \+(\d+)(?:,(\d+))?/) ?? [];
  return [Number(start) - 0.5, Number(start) + Math.max(Number(lines), 1) - 0.5];
}

function overlap(a: Range, b: Range): Range[] {
  const [first, last] = [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  return first <= last ? [[first, last]] : [];
}
