import { failedOf, unaccepted } from '../findings/finding.ts';
import { abandon, type Flow, fork, join, perform } from './flow.ts';
import { describeVoid, failed, fixLimit, type Judged, passed, voided } from './outcome.ts';
import { develop } from './phases/develop.ts';
import { fix, lackOfProgress } from './phases/fix.ts';
import { preflight } from './phases/preflight.ts';
import { writeUp } from './phases/write-up.ts';
import { archiveReworks, attemptWriter, nextRework } from './records/attempts.ts';
import { archiveRun } from './records/run.ts';
import type { Ending, Result } from './result.ts';
import { playRound } from './round.ts';
import { type Round, type Run, targetOf } from './run.ts';
import { recallTampering } from './tampering.ts';

const MAX_VOIDS = 3;

/** Every command: the opening work, then rounds and fixes in turn until the plan says to stop, then the record. */
export function* loop(run: Run): Flow<Result> {
  const { plan, fixRequest, snapshot } = run.start;
  yield* recallTampering(run);
  yield* preflight(run);
  const warming = plan.gate ? yield* fork(perform('warmCheckouts', targetOf(run.start, snapshot))) : null;
  const stopped = plan.develop ? yield* develop(run) : fixRequest && (yield* fix(run, fixRequest));
  if (warming) yield* join(warming);
  for (;;) {
    run.ending = stopped ?? (yield* roundsAndFixes(run));
    if (run.ending.reason === 'passed' && plan.prd) yield* takeDraft(run, run.rounds.at(-1) as Round);
    const result = yield* record(run, run.ending);
    if (result) return result;
    yield* pauseAfterVoids(run);
  }
}

/** Writes what outlives the command. Null where a success turned out to be void, as the worktree has moved on. */
export function* record(run: Run, given: Ending): Flow<Result | null> {
  const ending = { ...given, summary: [given.summary, ...run.warnings].join(' ') };
  const writers = { run: archiveRun, attempts: archiveReworks };
  const { record } = run.start.plan;
  if (!record) return { ...ending, archive: null, review: null, prd: null, archival_failures: [] };
  const written = yield* writers[record](run, ending);
  if (!('moved' in written)) return written;
  yield* discardRound(run, written.moved);
  return null;
}

function* roundsAndFixes(run: Run): Flow<Ending> {
  const { plan, history, ledger } = run.start;
  for (;;) {
    const onRecord = run.fixes === 0 ? history.current : null;
    const last = onRecord ? { ...onRecord, iteration: onRecord.number } : yield* nextRound(run);
    const attempt = onRecord ?? run.attempts.at(-1);
    const ending = 'summary' in last ? last : yield* stopCondition(run, last);
    if (ending) return { ...ending, ...(attempt && { attempt }) };

    Object.assign(run, { fixes: run.fixes + 1, voids: [] });
    const failed = failedOf(last as Judged).filter(({ disputed }) => !disputed);
    const rework = plan.record === 'attempts' && attempt ? nextRework(run, attempt) : undefined;
    const stopped = yield* fix(run, { findings: unaccepted(failed, ledger), rework });
    if (stopped) return stopped;
  }
}

/** Tested in this order: success, the limit, and progress. Null where a fix follows. */
function* stopCondition(run: Run, last: Judged): Flow<Ending | null> {
  const { fixes } = run.start.plan;
  if (last.reason === null) return passed(run, last);
  if (!fixes || (!fixes.ofAnything && last.reason !== 'review_findings')) return failed(run, last);
  if (run.fixes === fixes.limit) return fixLimit(run, last);
  const [before, after] = run.rounds.slice(-2);
  return fixes.needProgress && before && after ? yield* lackOfProgress(run, before, after) : null;
}

/** A round that stands, or the ending where it was void and the plan does not play it again. */
function* nextRound(run: Run): Flow<Round | Ending> {
  for (;;) {
    const moved = yield* playRound(run);
    const round = run.rounds.at(-1) as Round;
    // A draft is used only for the snapshot on which the goal is met.
    if (moved.length > 0 || round.reason !== null) yield* abandon(round.writing);
    if (moved.length === 0) {
      yield* attemptWriter(run.start, round).saveAttempt(run);
      return round;
    }
    const why = yield* discardRound(run, moved);
    if (!run.start.plan.repeatsVoid) return voided(run, why);
    yield* pauseAfterVoids(run);
  }
}

function* takeDraft(run: Run, { writing, frozen }: Round): Flow<void> {
  const drafted = yield* writing ? join(writing) : writeUp(targetOf(run.start, frozen));
  if ('failure' in drafted) run.archival_failures.push(`PRD.md was not written. ${drafted.failure}`);
  else run.chapters = drafted.chapters;
}

/** A verdict says nothing of a worktree that has changed under it, so nothing of the round is kept but that fact. */
function* discardRound(run: Run, moved: string[]): Flow<string> {
  const round = run.rounds.pop() as Round;
  const why = describeVoid(run, round, moved);
  run.voids.push(why);
  Object.assign(run, { ending: null, chapters: null, matters: [], archival_failures: [] });
  if (run.start.plan.repeatsVoid) run.notes.add(why);
  yield* attemptWriter(run.start, { ...round, reason: 'void', findings: [], closed: [] }).saveAttempt(run);
  return why;
}

function* pauseAfterVoids({ voids }: Run): Flow<void> {
  if (voids.length % MAX_VOIDS !== 0) return;
  const message = `${voids.at(-1)} That makes ${voids.length} in a row. No check runs in the worktree, so stop whatever else writes there, or have git ignore those files.`;
  yield* perform('pause', { reason: 'setup', message });
}
