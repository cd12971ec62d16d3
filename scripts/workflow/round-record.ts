import { classify, type FindingDraft, failedOf, isAssertion } from '../findings/finding.ts';
import { awaitsPerson, type Observations, settleFindings } from '../findings/life-cycle.ts';
import type { Closure, Finding } from '../schema/types.ts';
import { assertionResults, UNANSWERED, withResults } from './criteria.ts';
import { independenceOf, type JudgeSession } from './judge.ts';
import type { Gated } from './phases/gate.ts';
import type { Evidence } from './phases/guards.ts';
import type { Replayed } from './phases/replay.ts';
import type { Reviewed } from './phases/review.ts';
import type { Round, Run } from './run.ts';

/** Keeps a round's findings settled as its checks, its judges and a person are heard, one after another. */
export interface Tally {
  /** Gives the Failed findings that a fixer could close. */
  add(raised: FindingDraft[], closures?: Iterable<[string, Closure]>): Finding[];
}

export function openTally({ start, rounds }: Run, round: Round, { open, closures }: Replayed): Tally {
  const closedEarlier = rounds.flatMap(({ closed }) => closed);
  const seen: Observations = { tree: round.tree, raised: [], closures };
  return {
    add(raised, more = []) {
      const named = classify(raised, start.review.fixLevel, start.ledger);
      seen.raised.push(...named.map((finding) => sighted(finding, round.tree, closedEarlier)));
      for (const [slug, closure] of more) closures.set(slug, closure);
      Object.assign(round, settleFindings(open, seen, start.ledger));
      round.failed = failedOf(round).length;
      round.warnings = round.findings.length - round.failed;
      return failedOf(round).filter((finding) => !awaitsPerson(finding));
    },
  };
}

export function keepSession(run: Run, session: JudgeSession | null): void {
  for (const note of session?.notes ?? []) run.notes.add(note);
  run.relaxation ??= session?.relaxation ?? null;
}

export function fileEvidence(
  run: Run,
  round: Round,
  evidence: Evidence,
  reviewed: Reviewed | null,
  rechecked: Reviewed | null,
): void {
  const asserted = reviewed ? assertionResults(run.start.contract.criteria, reviewed.answer.report.assertions) : [];
  Object.assign(round, {
    checks: [...evidence.results, ...asserted],
    notes: evidence.notes,
    isGuarded: evidence.guards === 'all',
  });
  run.criteria = withResults(run.criteria, round.checks);
  Object.assign(run, { matters: evidence.requests, oldFailures: evidence.oldFailures });

  const name = `reviews/iteration-${round.iteration}`;
  if (rechecked)
    round.documents.push({ path: `${name}-recheck.json`, schema: 'review-result', content: rechecked.answer.report });
  if (!reviewed) return;
  const { report, prose } = reviewed.answer;
  round.documents.push(
    { path: `${name}.json`, schema: 'review-result', content: report },
    { path: `${name}.md`, schema: null, content: prose },
  );
  round.review = {
    path: `${name}.json`,
    prose_path: `${name}.md`,
    summary: report.summary,
    independence: independenceOf(run),
  };
}

export function fileGate({ rounds }: Run, round: Round, { reports }: Gated): void {
  for (const content of reports) {
    const earlier = rounds.flatMap(({ documents }) => documents).filter(({ schema }) => schema === 'gate-result');
    const path = `gates/${earlier.length + 1}-iteration-${round.iteration}.json`;
    round.documents.push({ path, schema: 'gate-result', content });
    round.gate = { path, gate: content.gate, independence: content.independence, probes: content.probes };
  }
}

/** Notes where a Failed finding was seen, and whether this command had closed it before. */
function sighted(finding: Finding, tree: string, closedEarlier: Finding[]): Finding {
  if (!finding.failed) return finding;
  // Nobody found fault with an assertion that went unanswered, so an answer on the same snapshot may close it.
  const wasSeen = !(isAssertion(finding) && finding.trigger.endsWith(UNANSWERED));
  const recurred = finding.source !== 'person' && closedEarlier.some(({ slug }) => slug === finding.slug);
  return { ...finding, ...(wasSeen && { seen_on: tree }), ...(recurred && { recurred }) };
}
