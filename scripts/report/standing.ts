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

const SEVERITIES = ['critical', 'major', 'minor'];

/** Only a finished iteration resolves a finding: one that was void or cut short may not have looked. */
export function findStanding(iterations: Iteration[]): Standing {
  const lastSightings = new Map(
    iterations.flatMap(({ iteration, findings }) => findings.map((finding) => [finding.slug, { finding, iteration }])),
  );
  const finished = iterations.filter(({ verdict }) => verdict !== 'void' && verdict !== 'unfinished');
  const sightings = [...lastSightings.values()]
    .sort((a, b) => rank(a.finding) - rank(b.finding))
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
  const worstFirst = findings.toSorted((a, b) => rank(a) - rank(b));
  return {
    failed: worstFirst.filter(({ failed }) => failed),
    warnings: worstFirst.filter(({ failed, accepted }) => !failed && !accepted),
    accepted: worstFirst.filter(({ failed, accepted }) => !failed && accepted),
    resolved: [],
  };
}

function rank(finding: Finding): number {
  return SEVERITIES.indexOf(finding.severity);
}
