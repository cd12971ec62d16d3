import type { Session } from '../engine/session.ts';
import { isTidy } from '../engine/tidy.ts';
import { UsageError } from '../usage-error.ts';
import { type Decision, decide } from '../workflow/decide.ts';
import { again } from '../workflow/endings.ts';
import type { Run } from '../workflow/run.ts';

/** The worktree's run, finished or not. */
export function currentRun({ journal }: Session): Decision | null {
  const events = journal.read();
  return events.length > 0 ? decide(events) : null;
}

export function unfinishedRun(session: Session): Decision {
  const decision = currentRun(session);
  if (!decision || decision.archived)
    throw new UsageError('No run is in progress here. `veriloop status` shows the last one.');
  return decision;
}

/** The journal's run, unless it is over. One that ended and was not tidied was killed before it could say how it ended. */
export function unreportedRun(session: Session): Decision | null {
  const decision = currentRun(session);
  return decision?.archived && isTidy(session) ? null : decision;
}

export function unfinishedElsewhere(run: Run): UsageError {
  return new UsageError(
    `A ${run.stage ? 'review' : 'run'} of ${run.start.contract.path} is unfinished. Go on with \`${again(run)}\`, or end it with \`veriloop abort\`.`,
  );
}

export function hostDrivenRun(session: Session): Decision {
  const decision = currentRun(session);
  if (decision?.run.start.host) return decision;
  const other = decision && !decision.archived ? ` Resume the unattended one with \`${again(decision.run)}\`.` : '';
  throw new UsageError(
    `No host-driven run is in progress here.${other || ' Begin one with `veriloop start IA.md --fresh-agents`.'}`,
  );
}
