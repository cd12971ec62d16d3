import { CONFIG_FILE } from '../record-paths.ts';
import type { Assignment, FormatRetry, Results } from './assignment.ts';
import { type Flow, perform } from './flow.ts';
import type { Run } from './run.ts';
import type { Accepted, Call, Fingerprints, Launched } from './steps.ts';
import { unavailablePause } from './unavailable.ts';

export interface Called {
  call: Call;
  launched: Launched;
}

/** Prepares and launches an agent. What only needs time or a person pauses and starts over, at no cost to the run. */
export function* callAgent(run: Run, assignment: Assignment, retry: FormatRetry | null = null): Flow<Called> {
  let misses = 0;
  for (;;) {
    const call = yield* perform('prepare', { assignment, retry });
    if ('pause' in call) {
      yield* perform('pause', call.pause);
      continue;
    }
    if (call.note && run.stage) run.stage.note = call.note;
    const launched = yield* perform('launch', call);
    if (call.fingerprints) noteTampering(run, call.fingerprints, yield* perform('fingerprint', null), launched);

    misses = launched.status === 'unavailable' ? misses + 1 : 0;
    if (launched.status === 'unavailable') yield* perform('pause', unavailablePause(call.role, launched, misses));
    else if (launched.status === 'setup') yield* pauseForSetup(call, launched);
    else if (launched.status !== 'interrupted') return { call, launched };
  }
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

function noteTampering(run: Run, before: Fingerprints, after: Fingerprints, { status }: Launched): void {
  for (const path of new Set([...Object.keys(before), ...Object.keys(after)])) {
    // Between an interruption and its resume, the config is the user's to edit.
    if (status === 'interrupted' && path === CONFIG_FILE) continue;
    const original = run.tampered.has(path) ? run.tampered.get(path) : before[path];
    if (after[path] === original) run.tampered.delete(path);
    else run.tampered.set(path, original);
  }
}

function* pauseForSetup({ role, model }: Call, { message }: Launched): Flow<void> {
  yield* perform('pause', {
    reason: 'setup',
    message:
      message ??
      `The ${role}'s model${model ? ` ${model}` : ''} cannot be used, and no other is substituted. Make it available, or change roles.${role} in ${CONFIG_FILE}.`,
    keys: ['agent', 'roles', 'reviewers'],
  });
}
