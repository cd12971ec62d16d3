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
  const standing: Standing = { failed: [], warnings: [], accepted: [], resolved: [] };
  const worstFirst = [...lastSightings.values()].sort((a, b) => rank(a.finding) - rank(b.finding));
  for (const { finding, iteration } of worstFirst) {
    const later = finished.find((candidate) => candidate.iteration > iteration);
    if (later) standing.resolved.push({ finding, goneIn: later.iteration });
    else if (finding.failed) standing.failed.push(finding);
    else if (finding.accepted) standing.accepted.push(finding);
    else standing.warnings.push(finding);
  }
  return standing;
}

function rank(finding: Finding): number {
  return SEVERITIES.indexOf(finding.severity);
}
