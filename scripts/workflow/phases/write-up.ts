import type { WriterAssignment } from '../assignment.ts';
import { accept, describeTransport } from '../call.ts';
import { type Flow, perform } from '../flow.ts';
import { type Run, targetOf } from '../run.ts';

const MAX_DRAFTS = 2;

/** Has the PRD's chapters drafted. The goal is already met, so a writer that fails neither pauses nor changes the exit. */
export function* writeUp(run: Run): Flow<void> {
  if (!run.frozen) return;
  const failure = yield* draft(run, { role: 'writer', target: targetOf(run.start, run.frozen), refused: null });
  if (failure) run.archival_failures.push(`PRD.md was not written. ${failure}`);
}

function* draft(run: Run, assignment: WriterAssignment, tries = 1): Flow<string | null> {
  const call = yield* perform('prepare', { assignment, retry: null });
  if ('pause' in call) return call.pause.message;
  const launched = yield* perform('launch', call);
  if (launched.status === 'interrupted') return yield* draft(run, assignment, tries);
  if (launched.status !== 'completed') return `The writer's call ended as ${describeTransport(launched)}`;

  const accepted = yield* accept(assignment, call);
  if (accepted.valid) {
    run.chapters = accepted.result.chapters;
    return null;
  }
  if (tries === MAX_DRAFTS) return accepted.error;
  return yield* draft(run, { ...assignment, refused: { folder: call.folder, error: accepted.error } }, tries + 1);
}
