import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { type Decision, decide } from '../workflow/decide.ts';
import type { Session } from './session.ts';

/** The worktree's run, finished or not. */
export function currentRun({ journal }: Session): Decision | null {
  const events = journal.read();
  return events.length > 0 ? decide(events) : null;
}

export function unfinishedRun(session: Session): Decision {
  const decision = currentRun(session);
  if (!decision || decision.result)
    throw new UsageError('No run is in progress here. `veriloop status` shows the last one.');
  return decision;
}

/** The journal's run, unless it is over. One that ended and was not tidied was killed before it could say how it ended. */
export function unreportedRun(session: Session): Decision | null {
  const decision = currentRun(session);
  return decision?.result && isTidy(session) ? null : decision;
}

export function hostDrivenRun(session: Session): Decision {
  const decision = currentRun(session);
  if (decision?.run.start.host) return decision;
  const other =
    decision && !decision.result ? ` Resume the unattended one with \`${decision.run.start.commands.again}\`.` : '';
  throw new UsageError(
    `No host-driven run is in progress here.${other || ' Begin one with `veriloop start IA.md --fresh-agents`.'}`,
  );
}

/** A run that ended but was not tidied was killed before it could say how it ended. */
export function isTidy({ journal }: Session): boolean {
  return listClutter(journal.folder).length === 0;
}

export function listClutter(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name !== 'journal.jsonl' && name !== 'unarchived').map((name) => join(folder, name));
}
