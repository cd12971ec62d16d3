import type { Session } from '../engine/session.ts';
import { isTidy } from '../engine/tidy.ts';
import { confirmedContract } from '../spec/read.ts';
import { readSource } from '../spec/source.ts';
import { UsageError } from '../usage-error.ts';
import { startOf } from '../workflow/events.ts';
import { resumes } from './current-run.ts';

/** Whether `run` or `start` goes on with the journal's run rather than beginning one. */
export function resumesLoop(session: Session, wanted: { spec: string; byHost: boolean }): boolean {
  if (!resumes(session, wanted)) return unreportedSpec(session) === wanted.spec && !wanted.byHost;
  if (isConfirmedAnew(session)) {
    throw new UsageError(
      `${wanted.spec} has changed since its unfinished run began. End that run with \`veriloop abort\`, then run again; the edits stay.`,
    );
  }
  return true;
}

/** The specification of a run that is unfinished, or that was killed before it could say how it ended. */
export function unreportedSpec(session: Session): string | null {
  const events = session.journal.read();
  const isOver = events.some((event) => event.type === 'ended' && event.kind === 'archive') && isTidy(session);
  return events.length === 0 || isOver ? null : startOf(events).contract.path;
}

/** An edit that nobody confirmed may be a worker's, which is a finding and no reason to stop. */
function isConfirmedAnew({ root, journal }: Session): boolean {
  const { contract } = startOf(journal.read());
  try {
    return confirmedContract(readSource(root, contract.path), contract.path).text !== contract.text;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}
