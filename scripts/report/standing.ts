import { byPlace, worstFirst } from '../findings/finding.ts';
import type { Finding, Iteration } from '../schema/types.ts';

/** A finding that is no longer raised, and the first iteration of which that was true, where there are iterations. */
export interface PastFinding {
  finding: Finding;
  goneIn?: number;
}

/** Where each finding stands at the end. */
export interface Standing {
  failed: Finding[];
  warnings: Finding[];
  accepted: Finding[];
  /** Failed findings. Each has `closed_by`, except in a record of format 1. */
  closed: PastFinding[];
  /** Earlier warnings that nobody raised again, and that nobody has checked. */
  unchecked: PastFinding[];
}

/** An iteration that was void or cut short may not have looked, so it says nothing of what came before. */
export function findStanding(iterations: Iteration[]): Standing {
  const latest = new Map<string, PastFinding>();
  for (const { iteration, verdict, findings, closed = [] } of iterations) {
    if (verdict !== 'void' && verdict !== 'unfinished') for (const past of latest.values()) past.goneIn ??= iteration;
    for (const finding of findings) latest.set(finding.slug, { finding });
    for (const finding of closed) latest.set(`closed ${finding.slug}`, { finding, goneIn: iteration });
    // Its closure now speaks for a Failed finding, unless that is open again.
    for (const { slug } of closed) if (latest.get(slug)?.finding.failed) latest.delete(slug);
    for (const { slug, failed } of findings) if (failed) latest.delete(`closed ${slug}`);
  }
  const all = [...latest.values()].sort((a, b) => worstFirst(a.finding, b.finding));
  const past = all.filter(({ goneIn }) => goneIn);
  return {
    ...sortFindings(all.flatMap(({ finding, goneIn }) => (goneIn ? [] : [finding]))),
    closed: past.filter(({ finding }) => finding.failed),
    unchecked: past.filter(({ finding }) => !finding.failed),
  };
}

/** The standing of one round's findings. */
export function sortFindings(findings: Finding[], closed: Finding[] = [], unchecked: Finding[] = []): Standing {
  const sorted = byPlace(findings.toSorted(worstFirst));
  return {
    failed: sorted.filter(({ failed }) => failed),
    warnings: sorted.filter(({ failed, accepted }) => !failed && !accepted),
    accepted: sorted.filter(({ failed, accepted }) => !failed && accepted),
    closed: closed.map((finding) => ({ finding })),
    unchecked: unchecked.map((finding) => ({ finding })),
  };
}
