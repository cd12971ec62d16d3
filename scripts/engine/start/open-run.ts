import { mkdir, rm } from 'node:fs/promises';
import type { RunStart } from '../../workflow/events.ts';
import type { Session } from '../session.ts';
import { tidy } from '../tidy.ts';

/** Replaces the journal of a finished run with that of a new one. Needs the lock. */
export async function openRun(session: Session, start: RunStart): Promise<void> {
  await tidy(session);
  await rm(session.journal.folder, { recursive: true, force: true });
  await mkdir(session.journal.folder);
  session.journal.append({ type: 'started', start });
}
