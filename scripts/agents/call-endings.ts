import type { ModelError } from '../workflow/transport.ts';
import type { CallEnding, SetupFault } from './agent-cli.ts';

const FAULT_OF_STATUS: Record<number, SetupFault> = { 401: 'login', 402: 'billing', 403: 'login', 404: 'model' };

/** How a call ends when the model service answers with this HTTP status, or with none. */
export function httpEnding(status: number | null, message: string, retryAfterSecs: number | null = null): CallEnding {
  if (status === 413) return { status: 'context_limit', message };
  if (status === null || status === 408 || status === 429 || status >= 500) {
    const kind: ModelError['kind'] = status === 429 ? 'usage_limit' : 'unavailable';
    return { status: 'unavailable', message, modelError: { kind, status, retry_after_secs: retryAfterSecs } };
  }
  return setupEnding(FAULT_OF_STATUS[status] ?? 'settings', message);
}

export function setupEnding(fault: SetupFault, message: string): CallEnding {
  return { status: 'setup', fault, message };
}

export function secondsUntil(epochMs: number): number | null {
  return Number.isNaN(epochMs) ? null : Math.max(0, Math.ceil((epochMs - Date.now()) / 1000));
}
