import { worstFirst } from '../findings/severity.ts';
import type { Finding, Iteration } from '../schema/types.ts';

export interface ResolvedFinding {
  finding: Finding;
  /** The first finished iteration that no longer had it. */
  goneIn: number;
}

/** Where each of a run's findings stands at the end. */
export interface Standing {
  failed: Finding[];
  warnings: Finding[];
  accepted: Finding[];
  resolved: ResolvedFinding[];
}

/** Only a finished iteration resolves a finding: one that was void or cut short may not have looked. */
export function findStanding(iterations: Iteration[]): Standing {
  const lastSightings = new Map(
    iterations.flatMap(({ iteration, findings }) => findings.map((finding) => [finding.slug, { finding, iteration }])),
  );
  const finished = iterations.filter(({ verdict }) => verdict !== 'void' && verdict !== 'unfinished');
  const sightings = [...lastSightings.values()]
    .sort((a, b) => worstFirst(a.finding, b.finding))
    .map(({ finding, iteration }) => ({
      finding,
      goneIn: finished.find((later) => later.iteration > iteration)?.iteration,
    }));
  return {
    ...sortFindings(sightings.flatMap(({ finding, goneIn }) => (goneIn ? [] : [finding]))),
    resolved: sightings.flatMap(({ finding, goneIn }) => (goneIn ? [{ finding, goneIn }] : [])),
  };
}

/** The standing of findings that have no history. */
export function sortFindings(findings: Finding[]): Standing {
  const sorted = findings.toSorted(worstFirst);
  return {
    failed: sorted.filter(({ failed }) => failed),
    warnings: sorted.filter(({ failed, accepted }) => !failed && !accepted),
    accepted: sorted.filter(({ failed, accepted }) => !failed && accepted),
    resolved: [],
  };
}
