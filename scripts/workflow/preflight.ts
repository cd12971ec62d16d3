import { runChecks } from './checks.ts';
import { type Flow, perform } from './flow.ts';
import type { Run } from './run.ts';

/** Settles who can do the work, then learns how the checks stand, and what they leave behind, before any edit. */
export function* preflight(run: Run): Flow<void> {
  yield* settleAgents(run);
  yield* runChecks(run, run.start.contract.criteria, run.start.snapshot.tree);
}

export function* settleAgents(run: Run): Flow<void> {
  let inspected = yield* perform('inspect', null);
  while (inspected.pause) {
    yield* perform('pause', inspected.pause);
    inspected = yield* perform('inspect', null);
  }
  for (const note of inspected.notes) run.notes.add(note);

  const { host } = run.start;
  if (!host || !inspected.hostJudges) return;
  if (host.relax !== null) relax(run, host.relax);
  else if (!host.freshAgents)
    yield* askToRelax(run, 'The host has not declared that it can start subagents with no inherited conversation');
}

/** Only `--relax` answers this pause; declining is an abort. */
export function* askToRelax(run: Run, gap: string): Flow<void> {
  const message = `${gap}, so reviews would not be blind. Allow reduced independence for this run only?`;
  while (!run.relaxation) {
    const answer = yield* perform('pause', { reason: 'blindness', message });
    if (answer.answer === 'relax') relax(run, answer.reason);
  }
}

export function independenceOf(run: Run): 'strict' | 'reduced' {
  return run.relaxation ? 'reduced' : 'strict';
}

function relax(run: Run, reason: string): void {
  run.relaxation = { reason, authorization: 'The user passed --relax for this run.' };
}
