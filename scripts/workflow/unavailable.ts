import type { Role } from './role.ts';
import { isWorker } from './role.ts';
import type { Launched, Pause } from './steps.ts';

const MIN_WAIT_SECS = 60;
const MAX_WAIT_SECS = 6 * 60 * 60;
const FIRST_BACKOFF_SECS = 5 * 60;
const MAX_BACKOFF_SECS = 60 * 60;

/** The wait after a model has been unavailable `misses` times in a row. */
export function unavailablePause(role: Role, { modelError, at }: Launched, misses: number): Pause {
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
