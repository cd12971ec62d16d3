import { type Flow, perform } from '../flow.ts';
import { askToRelax, relaxationFor } from '../judge.ts';
import type { Run } from '../run.ts';

/** Settles who can do the work, and whether the judges can be blind, before any edit. */
export function* preflight(run: Run): Flow<void> {
  let inspected = yield* perform('inspect', null);
  while (inspected.pause) {
    yield* perform('pause', inspected.pause);
    inspected = yield* perform('inspect', null);
  }
  for (const note of inspected.notes) run.notes.add(note);

  const { host } = run.start;
  if (!host || !inspected.hostJudges) return;
  if (host.relax !== null) run.relaxation = relaxationFor(host.relax);
  else if (!host.freshAgents)
    run.relaxation = yield* askToRelax(
      'The host has not declared that it can start subagents with no inherited conversation',
    );
}
