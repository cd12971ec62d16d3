import type { WriterAssignment } from '../assignment.ts';
import { accept, describeTransport } from '../call.ts';
import type { Target } from '../facts.ts';
import { type Flow, perform } from '../flow.ts';
import type { Drafted } from '../run.ts';

const MAX_DRAFTS = 2;

/** Has the PRD's chapters drafted. They are no part of the verdict, so a writer that fails neither pauses nor changes the exit. */
export function* writeUp(target: Target): Flow<Drafted> {
  const assignment: WriterAssignment = { role: 'writer', target, refused: null };
  for (let drafts = 0; ; ) {
    const call = yield* perform('prepare', { assignment: { ...assignment }, retry: null });
    if ('pause' in call) return { failure: call.pause.message };
    const launched = yield* perform('launch', call);
    if (launched.status === 'interrupted') continue;
    if (launched.status !== 'completed')
      return { failure: `The writer's call ended as ${describeTransport(launched)}` };

    const accepted = yield* accept({ ...assignment }, call);
    if (accepted.valid) return accepted.result;
    if (++drafts === MAX_DRAFTS) return { failure: accepted.error };
    assignment.refused = { folder: call.folder, error: accepted.error };
  }
}
