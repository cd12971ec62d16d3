import { CONFIG_FILE } from '../record-paths.ts';
import { type Assignment, type FormatRetry, isWorker, type Results, type Role } from './assignment.ts';
import { type Flow, perform } from './flow.ts';
import type { Accepted, Call, Launched, Pause } from './steps.ts';

const MIN_WAIT_SECS = 60;
const MAX_WAIT_SECS = 6 * 60 * 60;
const FIRST_BACKOFF_SECS = 5 * 60;
const MAX_BACKOFF_SECS = 60 * 60;

export interface Called {
  call: Call;
  launched: Launched;
}

/** Lets a caller act on every launch and every pause, also those after which the call starts over. */
export interface CallHooks {
  afterLaunch?(called: Called): Flow<unknown> | undefined;
  /** Whether the last launch must not be followed by another. */
  isOver?(): boolean;
  beforePause?(pause: Pause): Flow<unknown> | undefined;
}

/** Prepares and launches an agent. What only needs time or a person pauses and starts over, at no cost to the run. */
export function* callAgent(assignment: Assignment, retry: FormatRetry | null, hooks: CallHooks): Flow<Called> {
  let misses = 0;
  for (;;) {
    const call = yield* perform('prepare', { assignment, retry });
    if ('pause' in call) {
      yield* pauseCall(call.pause, hooks);
      continue;
    }
    const launched = yield* perform('launch', call);
    yield* hooks.afterLaunch?.({ call, launched }) ?? [];
    if (hooks.isOver?.()) return { call, launched };

    misses = launched.status === 'unavailable' ? misses + 1 : 0;
    if (launched.status === 'unavailable') yield* pauseCall(unavailablePause(call.role, launched, misses), hooks);
    else if (launched.status === 'setup') yield* pauseCall(setupPause(call, launched), hooks);
    else if (launched.status !== 'interrupted') return { call, launched };
  }
}

export function* pauseCall(pause: Pause, hooks: CallHooks): Flow<void> {
  yield* hooks.beforePause?.(pause) ?? [];
  yield* perform('pause', pause);
}

export function accept<Given extends Assignment>(
  assignment: Given,
  call: Call,
): Flow<Accepted<Results[Given['role']]>> {
  return perform('accept', { assignment, call }) as Flow<Accepted<Results[Given['role']]>>;
}

export function describeTransport({ status, message }: Launched): string {
  return message ? `${status}: ${message}` : status;
}

function setupPause({ role, model }: Call, { message }: Launched): Pause {
  return {
    reason: 'setup',
    message:
      message ??
      `The ${role}'s model${model ? ` ${model}` : ''} cannot be used, and no other is substituted. Make it available, or change roles.${role} in ${CONFIG_FILE}.`,
    keys: ['agent', 'roles', 'reviewers'],
  };
}

/** The wait after a model has been unavailable `misses` times in a row. */
function unavailablePause(role: Role, { modelError, at }: Launched, misses: number): Pause {
  const reason = isWorker({ role }) ? 'worker_unavailable' : 'review_unavailable';
  const retryAt = new Date(
    Date.parse(at) + waitSecs(modelError?.retry_after_secs ?? null, misses) * 1000,
  ).toISOString();
  const http = modelError?.status ? ` (HTTP ${modelError.status})` : '';
  return {
    reason,
    retryAt,
    message: `${reason}: model ${modelError?.kind ?? 'unavailable'}${http}, retry at ${retryAt}`,
  };
}

function waitSecs(asked: number | null, misses: number): number {
  if (asked !== null) return Math.min(Math.max(asked, MIN_WAIT_SECS), MAX_WAIT_SECS);
  return Math.min(FIRST_BACKOFF_SECS * 2 ** (misses - 1), MAX_BACKOFF_SECS);
}
