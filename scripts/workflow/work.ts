import { CONFIG_FILE } from '../record-paths.ts';
import type { WorkerResult } from '../schema/types.ts';
import type { WorkerAssignment } from './assignment.ts';
import { accept, type Called, type CallHooks, callAgent, describeTransport } from './call.ts';
import type { Harm } from './facts.ts';
import { type Flow, perform } from './flow.ts';
import { deniedEnding, workerEnding } from './outcome.ts';
import type { Ending } from './result.ts';
import { pathsMovedSince, type Run } from './run.ts';
import { type Accepted, EMPTY_REPLY, type Launched } from './steps.ts';

const MAX_BLOCKER_CHARACTERS = 512;

type Refusal = Extract<Accepted<never>, { valid: false }>;

/** The worker protocol. Anything but a valid `completed` ends the run, and the edits stay where they are. */
export function* work(run: Run, assignment: WorkerAssignment, label: string): Flow<Ending | null> {
  const before = run.trees.at(-1)?.tree;
  run.working = assignment;
  const harms: Harm[] = [];
  const hooks = watch(run, assignment, harms);
  const called = yield* callAgent({ ...assignment, label }, null, hooks);
  if (assignment.role === 'fixer' && assignment.findings.some(({ probe }) => probe))
    yield* perform('reclaim', assignment.findings);
  const { tree } = yield* perform('snapshot', { against: run.start.base.tree });
  run.trees.push({ label: `after ${label}`, tree });
  const read = harms.length === 0 && (yield* readResult(run, { ...assignment, label }, called, tree, hooks));
  run.working = null;
  const [harm] = harms;
  const result = read && !harm ? read : synthetic('failed', 'completed', `It ${harm?.losses.join(', and ')}.`);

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
  if (harm)
    return { reason: 'worker_failed', summary: describeHarm(assignment, harm), decision: null, next: harm.remedy };
  const { denied = [] } = called.launched;
  if (result.status !== 'completed') return workerEnding(run, record, denied);
  if (denied.length === 0) return null;

  run.notes.add(`The ${record.role}'s agent CLI denied it: ${denied.join('; ')}`);
  const didNothing = tree === before || tree === run.frozen?.tree;
  return didNothing && !run.start.contract.allowNoop ? deniedEnding(run, record, denied) : null;
}

/** An abort that cuts a worker's turn short still says what it did to the user's work. */
export function* abandonWork(run: Run): Flow<void> {
  if (!run.working) return;
  const harm = yield* findHarm(run, run.working, true);
  if (harm.losses.length > 0) run.warnings.add(describeHarm(run.working, harm));
}

function* findHarm(run: Run, assignment: WorkerAssignment, wasInterrupted: boolean): Flow<Harm> {
  const harm = yield* perform('harm', { assignment, wasInterrupted });
  for (const warning of harm.warnings) run.warnings.add(warning);
  return harm;
}

function describeHarm({ role }: WorkerAssignment, { losses, remedy }: Harm): string {
  return `The ${role} ${losses.join(', and ')}. \`${remedy}\` puts that back as it was.`;
}

/** Adds to `harms` what ends the run, and keeps track of the records that a worker has changed and not changed back. */
function watch(run: Run, assignment: WorkerAssignment, harms: Harm[]): CallHooks {
  return {
    isOver: () => harms.length > 0,
    *afterLaunch({ call, launched }) {
      run.briefingNote = call.note ?? run.briefingNote;
      const [before, after] = [call.fingerprints ?? {}, yield* perform('fingerprint', null)];
      for (const path of new Set([...Object.keys(before), ...Object.keys(after)])) {
        // Between an interruption and its resume, the config is the user's to edit.
        if (launched.status === 'interrupted' && path === CONFIG_FILE) continue;
        const original = run.tampered.has(path) ? run.tampered.get(path) : before[path];
        if (after[path] === original) run.tampered.delete(path);
        else run.tampered.set(path, original);
      }
      const harm = yield* findHarm(run, assignment, launched.status === 'interrupted');
      if (harm.losses.length > 0) harms.push(harm);
    },
  };
}

function* readResult(
  run: Run,
  assignment: WorkerAssignment,
  called: Called,
  tree: string,
  hooks: CallHooks,
): Flow<WorkerResult> {
  if (called.launched.status !== 'completed') return transportResult(called.launched);
  const accepted = yield* accept(assignment, called.call);
  if (accepted.valid) return accepted.result;
  if (accepted.error === EMPTY_REPLY) return synthetic('failed', 'missing_result', 'The worker gave no reply.');
  return yield* retryFormat(run, assignment, called, accepted, tree, hooks);
}

function* retryFormat(
  run: Run,
  assignment: WorkerAssignment,
  first: Called,
  refusal: Refusal,
  tree: string,
  hooks: CallHooks,
): Flow<WorkerResult> {
  const tampered = JSON.stringify([...run.tampered]);
  const retry = { folder: first.call.folder, session: first.launched.session ?? null, error: refusal.error };
  const { call, launched } = yield* callAgent(assignment, retry, hooks);
  if (launched.status !== 'completed') return transportResult(launched);

  if ((yield* pathsMovedSince(tree)).length > 0 || JSON.stringify([...run.tampered]) !== tampered) {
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
