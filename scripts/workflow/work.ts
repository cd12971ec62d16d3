import type { WorkerResult } from '../schema/types.ts';
import type { WorkerAssignment } from './assignment.ts';
import { accept, type Called, callAgent, describeTransport } from './call.ts';
import { forgetRedChecks } from './checks.ts';
import { type Ending, workerEnding } from './endings.ts';
import type { Flow } from './flow.ts';
import { snapshotAgainst } from './freeze.ts';
import { watchLeftovers } from './leftovers.ts';
import type { Run } from './run.ts';
import type { Accepted, Launched } from './steps.ts';

const MAX_BLOCKER_CHARACTERS = 512;

type Refusal = Extract<Accepted<never>, { valid: false }>;

/** The worker protocol. Anything but a valid `completed` ends the run, and the edits stay where they are. */
export function* work(run: Run, assignment: WorkerAssignment, label: string): Flow<Ending | null> {
  const called = yield* watchLeftovers(run, callAgent(run, assignment));
  const { tree } = yield* snapshotAgainst(run, run.start.base.tree);
  run.trees.push({ label: `after ${label}`, tree });
  const result = yield* readResult(run, assignment, called, tree);

  const path = `workers/${run.workers.length + 1}-${assignment.role}.json`;
  run.documents.push({ path, schema: 'worker-result', content: result, folder: called.call.folder });
  const record = {
    role: assignment.role,
    label,
    status: result.status,
    termination: result.termination,
    blocker: result.blocker?.message ?? null,
    failing_check: result.checks.find((check) => check.result !== 'pass')?.criterion ?? null,
    path,
  };
  run.workers.push(record);
  if (result.status !== 'completed') return workerEnding(run, record, called.launched.denied ?? []);

  forgetRedChecks(run);
  for (const file of result.changed_files) run.leftovers.delete(file);
  return null;
}

function* readResult(run: Run, assignment: WorkerAssignment, called: Called, tree: string): Flow<WorkerResult> {
  if (called.launched.status !== 'completed') return transportResult(called.launched);
  const accepted = yield* accept(assignment, called.call);
  if (accepted.valid) return accepted.result;
  if (accepted.empty) return synthetic('failed', 'missing_result', 'The worker gave no reply.');
  return yield* retryFormat(run, assignment, called, accepted, tree);
}

function* retryFormat(
  run: Run,
  assignment: WorkerAssignment,
  first: Called,
  refusal: Refusal,
  tree: string,
): Flow<WorkerResult> {
  const tampered = JSON.stringify([...run.tampered]);
  const retry = { folder: first.call.folder, session: first.launched.session ?? null, error: refusal.error };
  const { call, launched } = yield* callAgent(run, assignment, retry);
  if (launched.status !== 'completed') return transportResult(launched);

  const after = yield* snapshotAgainst(run, tree);
  if (after.tree !== tree || JSON.stringify([...run.tampered]) !== tampered) {
    return invalid('The worker edited files during its format-only retry.');
  }
  const accepted = yield* accept(assignment, call);
  if (!accepted.valid) return invalid(`The reply was invalid twice. ${accepted.error}`);
  if (refusal.admitsTrouble && accepted.result.status === 'completed') {
    return invalid('The first reply reported a failure, which the format-only retry left out.');
  }
  return accepted.result;
}

function transportResult(launched: Launched): WorkerResult {
  const { status } = launched;
  const message = `The worker's call ended as ${describeTransport(launched)}`;
  if (status === 'timeout' || status === 'cancelled' || status === 'context_limit')
    return synthetic('blocked', status, message);
  return synthetic('failed', status === 'missing_result' ? status : 'tool_failure', message);
}

function invalid(message: string): WorkerResult {
  return synthetic('blocked', 'invalid_result', message);
}

function synthetic(
  status: WorkerResult['status'],
  termination: WorkerResult['termination'],
  message: string,
): WorkerResult {
  const blocker = { message: message.slice(0, MAX_BLOCKER_CHARACTERS) };
  return { status, termination, changed_files: [], checks: [], tool_failures: [], artifacts: [], blocker };
}
