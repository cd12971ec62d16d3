import type { Closure, Finding, Ledger } from '../schema/types.ts';
import {
  byPlace,
  hasRedCommand,
  isAssertion,
  isEstablished,
  mergeBySlug,
  setApart,
  unaccepted,
  worstFirst,
} from './finding.ts';

/** What one round saw on one snapshot. */
export interface Observations {
  tree: string;
  /** By the checks, the guards, the judges and a person. */
  raised: Finding[];
  /** By slug, the evidence that an open finding is gone. */
  closures: Map<string, Closure>;
}

export interface Settled {
  /** Every Failed finding that is open, old or new, and the round's warnings. */
  findings: Finding[];
  /** The Failed findings that the round closed, each with `closed_by`. */
  closed: Finding[];
}

/**
 * The one rule for a finding's life: a Failed finding stays open until its command is green, a recheck finds it gone
 * or a person accepts it. That nobody raised it again closes nothing.
 */
export function settleFindings(open: Finding[], { tree, raised, closures }: Observations, ledger: Ledger): Settled {
  const sightings = mergeBySlug(raised);
  // A finding that is still red keeps its command, so another one under its slug needs a finding of its own.
  const further = open
    .filter(({ slug }) => !closures.has(slug))
    .flatMap((earlier) => sightings.flatMap((each) => (each.slug === earlier.slug && setApart(each, earlier)) || []));
  const findings = new Map([...further, ...sightings].map((finding) => [finding.slug, finding]));
  const unsettled = new Set(unaccepted(open, ledger).map(({ slug }) => slug));
  const closed: Finding[] = [];
  for (const earlier of open) {
    const again = findings.get(earlier.slug);
    const closure = unsettled.has(earlier.slug) ? closures.get(earlier.slug) : acceptanceOf(earlier, ledger);
    if (closure && closes(closure, earlier, again, tree)) closed.push({ ...earlier, closed_by: closure });
    else findings.set(earlier.slug, again ? restate(earlier, again, closure, tree) : earlier);
  }
  return {
    findings: byPlace([...findings.values()].sort((a, b) => +b.failed - +a.failed || worstFirst(a, b))),
    closed,
  };
}

/** Whether only a model can say that it is gone, and may on this snapshot. */
export function needsRecheck(finding: Finding, tree: string): boolean {
  return isFromModel(finding) && !hasRedCommand(finding) && finding.seen_on !== tree;
}

/** Whether a reviewer, a gate or a report file raised it. */
export function isFromModel({ source }: Finding): boolean {
  return source === 'review' || source === 'gate' || source === 'report';
}

/** Whether the controller's own checks or guards raised it. */
export function isFromCommands(finding: Finding): boolean {
  return finding.source === 'guard' || (finding.source === 'check' && !isAssertion(finding));
}

/** Whether no fixer can close it: only `approve` can. */
export function awaitsPerson({ source, disputed }: Finding): boolean {
  return source === 'person' || disputed === true;
}

/** A model's finding that was closed on a later snapshot is true again of the one on which it was seen. */
export function reopenedOn(tree: string, closed: Finding[]): Finding[] {
  return closed
    .filter((finding) => isFromModel(finding) && finding.seen_on === tree && finding.closed_by?.by !== 'person')
    .map(({ closed_by: _, ...finding }) => finding);
}

function acceptanceOf({ slug }: Finding, { findings }: Ledger): Closure {
  const reason = findings.find((entry) => entry.slug === slug && entry.status === 'accepted' && entry.reason)?.reason;
  return { by: 'person', evidence: `Accepted${reason ? `: ${reason}` : '.'}` };
}

function closes({ by }: Closure, earlier: Finding, again: Finding | undefined, tree: string): boolean {
  if (again?.failed) return false;
  return by !== 'recheck' || (!again && earlier.seen_on !== tree);
}

/** A finding that is raised again takes the new words, but neither a milder severity nor an easier way to close. */
function restate(earlier: Finding, again: Finding, closure: Closure | undefined, tree: string): Finding {
  if (!isFromModel(earlier)) return again.failed ? again : earlier;
  const { disputed: _, ...undisputed } = earlier;
  if (!again.failed) return { ...undisputed, seen_on: tree };
  const severity = worstFirst(earlier, again) < 0 ? earlier.severity : again.severity;
  if (hasRedCommand(earlier) && !closure)
    return { ...undisputed, severity, line: again.line, trigger: again.trigger, seen_on: tree };
  return { ...again, severity, source: isEstablished(earlier) ? earlier.source : again.source };
}
