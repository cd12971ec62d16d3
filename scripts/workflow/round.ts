import { classify, failedOf, isAssertion, unaccepted } from '../findings/finding.ts';
import { awaitsPerson, isFromCommands, type Observations, reopenedOn, settleFindings } from '../findings/life-cycle.ts';
import type { Finding, Reason } from '../schema/types.ts';
import { assertionResults, findingsOfCriteria, UNANSWERED, withResults } from './criteria.ts';
import { type Flow, perform, together } from './flow.ts';
import { independenceOf, type JudgeSession } from './judge.ts';
import { askPerson, listRequests } from './phases/approval.ts';
import { closureByChecks, type Evidence, gatherEvidence } from './phases/checks.ts';
import { type Gated, gate } from './phases/gate.ts';
import { replayOpen } from './phases/replay.ts';
import { establish, type Reviewed, type ReviewTerms, readRecheck, recheck, review } from './phases/review.ts';
import { type AttemptWriter, attemptWriter } from './records/attempts.ts';
import { freeze, openFindings, pathsMovedSince, type Round, type Run, snapshotId, targetOf } from './run.ts';
import type { EarlierReview } from './start.ts';

/**
 * Judges one snapshot: the checks and guards beside the review and the recheck, then the gate, then a person. The round
 * is the last of `run.rounds`. Gives the paths that changed in the worktree meanwhile; with any, the round is void.
 */
export function* playRound(run: Run): Flow<string[]> {
  const { start } = run;
  const previous = previousReview(run);
  const round = yield* openRound(run);
  const { frozen, tree } = round;
  const target = targetOf(start, frozen);
  const writer = attemptWriter(start, round);
  yield* writer.saveAttempt(run);

  const closedEarlier = run.rounds.flatMap(({ closed }) => closed);
  const { open, closures } = yield* replayOpen(
    target,
    distinct([...reopenedOn(tree, closedEarlier), ...openFindings(run)]),
  );
  const first = !start.history.isReviewed && previous === null;
  const terms = { start, frozen, relaxation: run.relaxation, first, previous, open: unaccepted(open, start.ledger) };
  const [evidence, reviewed, rechecked] = yield* together(
    checkAndSave(run, round, writer),
    reviewAndSave(terms, writer),
    recheck(terms),
    start.plan.gate && run.rounds.length === 1 ? perform('warmGate', target) : null,
  );
  keepSession(run, reviewed);
  keepSession(run, rechecked);
  const drafts = yield* establish(terms, reviewed);
  const ofRecheck = yield* establish(terms, rechecked);
  const moved = yield* pathsMovedSince(tree);
  // Without evidence the worktree had changed during a pause, even if it has changed back.
  if (!evidence || moved.length > 0) return moved.length > 0 ? moved : ['during a pause'];

  fileEvidence(run, round, evidence, reviewed, rechecked);
  const seen: Observations = { tree, raised: [], closures };
  const settle = (raised: Finding[]): Finding[] => {
    seen.raised.push(...raised.map((finding) => sighted(finding, tree, closedEarlier)));
    Object.assign(round, settleFindings(open, seen, start.ledger));
    round.failed = failedOf(round).length;
    round.warnings = round.findings.length - round.failed;
    return failedOf(round).filter((finding) => !awaitsPerson(finding));
  };
  const named = (found: typeof drafts): Finding[] => classify(found, start.review.fixLevel, start.ledger);

  const answers = readRecheck(terms, (rechecked ?? reviewed)?.answer.report);
  for (const finding of open) {
    const closure =
      answers.gone.get(finding.slug) ?? closureByChecks(finding, { ...evidence, results: round.checks }, start);
    if (closure) closures.set(finding.slug, closure);
    if (answers.seen.some(({ slug }) => slug === finding.slug)) Object.assign(finding, { seen_on: tree });
  }
  const asserted = findingsOfCriteria(round.checks.filter(({ kind }) => kind === 'assertion'));
  let blocking = settle([...evidence.findings, ...named([...asserted, ...drafts, ...ofRecheck])]);
  round.verdict = blocking.length > 0 ? 'fail' : round.warnings > 0 ? 'pass_with_warnings' : 'pass';
  if (reviewed) yield* writer.saveReview(terms, { ...reviewed, drafts }, { blocking, recheck: rechecked });

  if (blocking.length === 0 && start.plan.gate && frozen.changes.length > 0) {
    const gated = yield* gate(start, frozen, run.relaxation);
    keepSession(run, gated);
    const moved = yield* pathsMovedSince(tree);
    if (moved.length > 0) return moved;
    fileGate(run, round, gated);
    blocking = settle(named(gated.answer));
  }
  round.reason = reasonOf(blocking);
  if (blocking.length > 0) return [];

  run.matters = listRequests(start, evidence.requests, failedOf(round));
  if (run.matters.length === 0) return [];
  round.reason = 'unfinished';
  if (!start.plan.person) return [];
  const decided = yield* askPerson(start, run.matters, failedOf(round));
  run.matters = decided.requests;
  yield* writer.saveApproval(decided);
  for (const [slug, closure] of decided.closures) closures.set(slug, closure);
  settle(decided.raised);
  round.reason = round.failed > 0 ? 'human_rejected' : null;
  return yield* pathsMovedSince(tree);
}

function* openRound(run: Run): Flow<Round> {
  const frozen = yield* freeze(run);
  const round: Round = {
    // A void attempt keeps its number, since it is on record. A void iteration gives its number back.
    iteration: run.start.history.number + Math.max(run.attempts.length, run.rounds.length) + 1,
    snapshot: snapshotId(frozen),
    tree: frozen.tree,
    verdict: 'unfinished',
    ...{ failed: 0, warnings: 0, checks: [], findings: [], closed: [], review: null, gate: null },
    ...{ frozen, reason: 'unfinished', isGuarded: false, notes: [], documents: [] },
  };
  run.rounds.push(round);
  run.isFixing = false;
  return round;
}

function previousReview({ start, rounds, attempts }: Run): EarlierReview | null {
  const last = rounds.findLast(({ review }) => review);
  if (!last) return start.history.previous;
  const reusable = attempts.find(({ number }) => number === last.iteration)?.verdicts.review ?? null;
  return { number: last.iteration, tree: last.tree, commit: last.frozen.commit, reusable };
}

function* checkAndSave(run: Readonly<Run>, { frozen }: Round, writer: AttemptWriter): Flow<Evidence | null> {
  const evidence = yield* gatherEvidence(run, frozen);
  if (evidence) yield* writer.saveCommands(evidence);
  return evidence;
}

/** A `repro` runs in the checkout that the checks are using, so a review that has one is saved only after them. */
function* reviewAndSave(terms: ReviewTerms, writer: AttemptWriter): Flow<Reviewed | null> {
  const reviewed = yield* review(terms, (pause, session) => writer.saveUnusable(terms, pause, session));
  if (!reviewed) yield* writer.saveNoReview();
  if (!reviewed || reviewed.answer.report.findings.some(({ repro }) => repro)) return reviewed;
  const established = { ...reviewed, drafts: yield* establish(terms, reviewed) };
  yield* writer.saveReview(terms, established);
  return established;
}

function keepSession(run: Run, session: JudgeSession | null): void {
  for (const note of session?.notes ?? []) run.notes.add(note);
  run.relaxation ??= session?.relaxation ?? null;
}

function fileEvidence(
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
  run.matters = evidence.requests;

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

function fileGate({ rounds }: Run, round: Round, { reports }: Gated): void {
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

function reasonOf(blocking: Finding[]): Reason {
  if (blocking.length === 0) return null;
  return blocking.some(isFromCommands) ? 'commands_failed' : 'review_findings';
}

/** Copies, one for each slug, so that a void round leaves the earlier ones as they were. */
function distinct(findings: Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.slug, { ...finding }])).values()];
}
