import { posix } from 'node:path';
import type { ExitReason, RunResult, WorkerRecord } from '../../schema/types.ts';
import { wasAborted } from '../../workflow/result.ts';
import { findStanding } from '../standing.ts';
import type { View } from '../view.ts';
import { sentence } from '../wording.ts';

const HEADLINES: Record<ExitReason, string> = {
  goal_met: 'Goal met',
  iteration_cap: 'Goal not met: out of iterations',
  no_progress: 'Goal not met: no progress',
  blind_context_unavailable: 'Goal not met: no fresh context for a review',
  worker_blocked: 'Goal not met: the work was blocked',
  worker_failed: 'Goal not met: a worker failed',
  worker_result_invalid: "Goal not met: a worker's reply was invalid",
};

/** A run of the loop, whose folder is `archive`. */
export function viewRun(run: RunResult, archive: string): View {
  const { title, goal, spec, summary, decision, next, criteria, iterations, matters, notes, timeline, base } = run;
  const reviewed = iterations.findLast(({ review }) => review);
  return {
    ...{ title, goal, spec, summary, decision, next, criteria, iterations, matters, notes, timeline, base },
    name: `Run ${posix.basename(archive)}`,
    outcome: run.exit_reason === 'goal_met' ? 'passed' : 'failed',
    ...(wasAborted(run)
      ? { headline: 'Goal not met: aborted' }
      : { headline: HEADLINES[run.exit_reason], reason: run.exit_reason }),
    excerpts: run.excerpts,
    gate: iterations.at(-1)?.gate,
    standing: findStanding(iterations),
    review: reviewed?.review
      ? { by: `The reviewer of iteration ${reviewed.iteration}`, summary: reviewed.review.summary }
      : undefined,
    stoppedWorker: findStoppedWorker(run, archive),
    reducedIndependence: describeRelaxation(run),
    archivalFailures: run.archival_failures,
    snapshot: run.snapshot ? { id: run.snapshot, changedFiles: run.changed_files } : undefined,
    costMicros: run.cost_micros,
    record: `${archive}/run.json`,
  };
}

function findStoppedWorker({ exit_reason, summary, workers }: RunResult, archive: string): WorkerRecord | undefined {
  const worker = workers.at(-1);
  if (!worker || !exit_reason.startsWith('worker_')) return undefined;
  // An aborted run has a worker's exit reason, though its last worker may have done nothing wrong.
  if (worker.status === 'completed' && !worker.failing_check && !worker.blocker) return undefined;
  const blocker = worker.blocker && !summary.includes(worker.blocker) ? worker.blocker : null;
  return { ...worker, blocker, path: `${archive}/${worker.path}` };
}

function describeRelaxation({ blind_mode, relaxation }: RunResult): string | undefined {
  if (blind_mode === 'strict') return undefined;
  const why = relaxation
    ? ` Reason: ${sentence(relaxation.reason)} Authorization: ${sentence(relaxation.authorization)}`
    : '';
  return `the reviewer and the gate may have seen the run's history.${why}`;
}
