import { failedOf, unaccepted } from '../findings/finding.ts';
import { isFromCommands, reopenedOn } from '../findings/life-cycle.ts';
import type { Closure, Finding, Reason } from '../schema/types.ts';
import { findingsOfCriteria } from './criteria.ts';
import { abandon, type Flow, fork, join, perform } from './flow.ts';
import { askPerson, listRequests } from './phases/approval.ts';
import { type Checked, runChecks } from './phases/checks.ts';
import { gate } from './phases/gate.ts';
import { closureByChecks, type Evidence, runGuards } from './phases/guards.ts';
import { replayOpen } from './phases/replay.ts';
import { establish, type Reviewed, type ReviewTerms, readRecheck, recheck, review } from './phases/review.ts';
import { writeUp } from './phases/write-up.ts';
import { type AttemptWriter, attemptWriter } from './records/attempts.ts';
import { fileEvidence, fileGate, keepSession, openTally, type Tally } from './round-record.ts';
import { freeze, openFindings, pathsMovedSince, type Round, type Run, snapshotId, targetOf } from './run.ts';
import type { EarlierReview } from './start.ts';

/** Stands for the paths where the user changed the worktree during a pause, even if it has changed back. */
const MOVED_IN_PAUSE = ['during a pause'];

/**
 * Judges one snapshot, as the last of `run.rounds`. The reviewers work beside the checks, the gate and the guards start
 * once those are green, and the writer once the review has passed. Gives the paths that changed in the worktree
 * meanwhile; with any, the round is void.
 */
export function* playRound(run: Run): Flow<string[]> {
  const { start } = run;
  const { plan } = start;
  const previous = previousReview(run);
  const round = yield* openRound(run);
  const { frozen, tree } = round;
  const target = targetOf(start, frozen);
  const writer = attemptWriter(start, round);
  yield* writer.saveAttempt(run);

  const earlier = yield* replayOpen(target, openOn(run, tree));
  const first = !start.history.isReviewed && previous === null;
  const terms = {
    start,
    frozen,
    relaxation: run.relaxation,
    first,
    previous,
    open: unaccepted(earlier.open, start.ledger),
  };
  const reviewing = yield* fork(reviewAndSave(terms, writer));
  const rechecking = yield* fork(recheck(terms));
  const hasGate = plan.gate !== null && frozen.changes.length > 0;
  const warming = hasGate ? yield* fork(perform('warmGate', target)) : null;

  const hasChecks = plan.checks || frozen.changes.length === 0;
  const checked = hasChecks ? yield* runChecks(run, target, start.contract.criteria) : null;
  if (hasChecks && !checked) {
    yield* abandon(reviewing, rechecking, warming);
    return yield* movedInPause(tree);
  }
  const guarding = yield* fork(guardAndSave(run, round, checked, writer));
  if (warming) yield* join(warming);
  const areGreen = !checked?.results.some(({ result }) => result === 'fail');
  let gating = hasGate && plan.gate === 'beside' && areGreen ? yield* fork(gate(start, frozen, run.relaxation)) : null;

  const [evidence, reviewed, rechecked] = [yield* join(guarding), yield* join(reviewing), yield* join(rechecking)];
  for (const session of [reviewed, rechecked]) keepSession(run, session);
  const [drafts, ofRecheck] = [yield* establish(terms, reviewed), yield* establish(terms, rechecked)];
  const moved = evidence ? yield* pathsMovedSince(tree) : yield* movedInPause(tree);
  if (!evidence || moved.length > 0) {
    yield* abandon(gating);
    return moved;
  }

  fileEvidence(run, round, evidence, reviewed, rechecked);
  const closures = findClosures(
    run,
    terms,
    earlier.open,
    { ...evidence, results: round.checks },
    rechecked ?? reviewed,
  );
  const asserted = findingsOfCriteria(round.checks.filter(({ kind }) => kind === 'assertion'));
  const tally = openTally(run, round, earlier);
  let blocking = tally.add([...evidence.findings, ...asserted, ...drafts, ...ofRecheck], closures);
  round.verdict = blocking.length > 0 ? 'fail' : round.warnings > 0 ? 'pass_with_warnings' : 'pass';

  if (blocking.length === 0 && hasGate) gating ??= yield* fork(gate(start, frozen, run.relaxation));
  if (blocking.length === 0 && plan.prd === 'beside') round.writing = yield* fork(writeUp(target));
  if (gating) {
    const gated = yield* join(gating);
    keepSession(run, gated);
    const movedSince = yield* pathsMovedSince(tree);
    if (movedSince.length > 0) return movedSince;
    fileGate(run, round, gated);
    blocking = tally.add(gated.answer);
  }
  if (reviewed) yield* writer.saveReview(terms, { ...reviewed, drafts }, { blocking, recheck: rechecked });
  round.reason = reasonOf(blocking);
  return blocking.length > 0 ? [] : yield* hearPerson(run, round, tally, writer);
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
    ...{ frozen, reason: 'unfinished', isGuarded: false, notes: [], writing: null, documents: [] },
  };
  run.rounds.push(round);
  run.isFixing = false;
  return round;
}

function previousReview({ start, rounds, attempts }: Run): EarlierReview | null {
  const last = rounds.findLast(({ review }) => review);
  if (!last) return start.history.previous;
  const reusable = attempts.find(({ number }) => number === last.iteration)?.verdicts.review ?? null;
  return { number: last.iteration, base: start.base.tree, tree: last.tree, commit: last.frozen.commit, reusable };
}

/** Copies of the findings that are open on this tree, so that a void round leaves the earlier ones as they were. */
function openOn(run: Run, tree: string): Finding[] {
  const reopened = reopenedOn(
    tree,
    run.rounds.flatMap(({ closed }) => closed),
  );
  return [...new Map([...reopened, ...openFindings(run)].map((finding) => [finding.slug, { ...finding }])).values()];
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

function* guardAndSave(
  run: Readonly<Run>,
  { frozen }: Round,
  checked: Checked | null,
  writer: AttemptWriter,
): Flow<Evidence | null> {
  const evidence = yield* runGuards(run, frozen, checked);
  if (evidence) yield* writer.saveCommands(evidence);
  return evidence;
}

function* movedInPause(tree: string): Flow<string[]> {
  const moved = yield* pathsMovedSince(tree);
  return moved.length > 0 ? moved : MOVED_IN_PAUSE;
}

/** What the checks, the guards and the recheck say is gone. A finding that the recheck still sees is marked as seen here. */
function findClosures(
  run: Run,
  terms: ReviewTerms,
  open: Finding[],
  evidence: Evidence,
  answered: Reviewed | null,
): [string, Closure][] {
  const { gone, seen } = readRecheck(terms, answered?.answer.report);
  return open.flatMap((finding): [string, Closure][] => {
    if (seen.some(({ slug }) => slug === finding.slug)) finding.seen_on = terms.frozen.tree;
    const closure = gone.get(finding.slug) ?? closureByChecks(finding, evidence, run, terms.frozen.tree);
    return closure ? [[finding.slug, closure]] : [];
  });
}

/** Once nothing else blocks, a person decides what only they can. Without one, that leaves the round unfinished. */
function* hearPerson(run: Run, round: Round, tally: Tally, writer: AttemptWriter): Flow<string[]> {
  const { start } = run;
  run.matters = listRequests(start, run.matters, failedOf(round));
  if (run.matters.length === 0) return [];
  round.reason = 'unfinished';
  if (!start.plan.person) return [];
  const decided = yield* askPerson(start, run.matters, failedOf(round));
  run.matters = decided.requests;
  yield* writer.saveApproval(decided);
  tally.add(decided.raised, decided.closures);
  for (const { guard, file } of round.closed) if (guard === 'records') run.tampered.delete(file ?? '');
  round.reason = round.failed > 0 ? 'human_rejected' : null;
  return yield* pathsMovedSince(round.tree);
}

function reasonOf(blocking: Finding[]): Reason {
  if (blocking.length === 0) return null;
  return blocking.some(isFromCommands) ? 'commands_failed' : 'review_findings';
}
