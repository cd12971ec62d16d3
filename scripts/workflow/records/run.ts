import { ledgerPath } from '../../record-paths.ts';
import type { Iteration } from '../../schema/types.ts';
import { type Flow, perform } from '../flow.ts';
import { describeOldFailures } from '../phases/blame.ts';
import { type Ending, exitReasonOf, type Result, type RunArchive } from '../result.ts';
import { ledgerUpdate, notesOf, type Round, type Run, snapshotId } from '../run.ts';

/** Writes the ledger, the folder under `runs/`, REVIEW.md and PRD.md. */
export function* archiveRun(run: Run, given: Ending): Flow<Result | { moved: string[] }> {
  const ending = withWarnings(run, given);
  const written = yield* perform('archive', {
    record: recordOf(run, ending),
    documents: [...run.documents, ...run.rounds.flatMap(({ documents }) => documents)],
    chapters: run.chapters,
    candidate: run.frozen?.tree ?? null,
    ledger: ledgerUpdate(run),
  });
  return 'moved' in written ? written : { ...ending, ...written };
}

/** Adds what the user has to know however the run ended. */
function withWarnings(run: Run, ending: Ending): Ending {
  const isHintUnused = run.start.hint !== null && run.workers.length === 0;
  const summary = isHintUnused ? `${ending.summary} No worker ran, so nobody got your hint.` : ending.summary;
  const tampered = tamperingLeft(run);
  // A worker that stops may have run into them, and a fixer cannot be expected to mend them.
  const old = ending.decision && run.oldFailures.length > 0 ? `${describeOldFailures(run.oldFailures)} ` : '';
  if (tampered.length === 0) return { ...ending, summary, decision: ending.decision && old + ending.decision };
  const decision = `A worker edited ${tampered.join(', ')}. Put that right before you run again.`;
  return { ...ending, summary, decision, next: run.start.commands.verify };
}

/** The ledger is put back at the exit. Whatever else a worker edited would judge the next run. */
function tamperingLeft({ tampered, start }: Run): string[] {
  return [...tampered.keys()].filter((path) => path !== ledgerPath(start.records));
}

function recordOf(run: Run, ending: Ending): RunArchive['record'] {
  const { contract, base, at, task, isJudgedByBase } = run.start;
  const tampered = tamperingLeft(run);
  return {
    version: 1,
    title: contract.title,
    goal: contract.goal,
    spec: contract.path,
    started_at: at,
    exit_reason: exitReasonOf(ending),
    summary: ending.summary,
    decision: ending.decision,
    next: ending.next,
    blind_mode: run.relaxation ? 'relaxed' : 'strict',
    relaxation: run.relaxation,
    base,
    snapshot: run.frozen && snapshotId(run.frozen),
    changed_files: run.frozen?.changes.map(({ path }) => path) ?? [],
    criteria: run.criteria,
    workers: run.workers,
    iterations: run.rounds.map(iterationOf),
    matters: run.matters,
    notes: notesOf(run),
    trees: run.trees,
    prd: null,
    archival_failures: run.archival_failures,
    ...(task.specDigest && { spec_digest: task.specDigest }),
    ...(tampered.length > 0 && { tampered }),
    ...(isJudgedByBase && { judged_by_base: true }),
  };
}

function iterationOf(round: Round): Iteration {
  const { iteration, snapshot, tree, verdict, failed, warnings, checks, findings, closed, review, gate } = round;
  return { iteration, snapshot, tree, verdict, failed, warnings, checks, findings, closed, review, gate };
}
