import type { Finding } from '../schema/types.ts';

const MAX_NAME_CHARACTERS = 48;

export interface PastReview {
  /** The number of its run or attempt. */
  attempt: number;
  /** Of its verdict, relative to the root. */
  path: string;
  findings: Finding[];
}

/** A piece's reviews with only what they did not fail on. Of equal findings the newest stays; an accepted one is settled. */
export function collectFollowUps(reviews: PastReview[]): PastReview[] {
  const identity = ({ file, line, title }: Finding): string => JSON.stringify([file, line, title]);
  const carried = reviews.map(({ findings }) =>
    findings.filter(({ failed, source }) => !failed && source === 'review'),
  );
  const newest = new Map(carried.flat().map((finding) => [identity(finding), finding]));
  return reviews.map((review, index) => ({
    ...review,
    findings: (carried[index] ?? []).filter(
      (finding) => newest.get(identity(finding)) === finding && !finding.accepted,
    ),
  }));
}

export function followUpName(program: string, taken: string[]): string {
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? '' : `-${copy}`;
    const name = `${[...`${program}-followups`]
      .slice(0, MAX_NAME_CHARACTERS - suffix.length)
      .join('')
      .replace(/-+$/, '')}${suffix}`;
    if (!taken.includes(name)) return name;
  }
}
