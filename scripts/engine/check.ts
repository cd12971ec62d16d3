import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckResult } from '../report/views/check.ts';
import { journalInMemory } from '../store/journal.ts';
import { decideCheck } from '../workflow/check.ts';
import type { Pause } from '../workflow/steps.ts';
import { adoptProcesses } from '../workspace/process.ts';
import { removeFolder } from '../workspace/remove.ts';
import { openRepository } from '../workspace/repository.ts';
import { asController } from './controller.ts';
import { drive } from './drive.ts';
import { rememberLeftovers } from './leftovers.ts';
import { pendingPause } from './pending.ts';
import type { Session } from './session.ts';
import { type CheckRequest, startOfCheck } from './start/check.ts';

const INTERRUPTED: Pause = { reason: 'interrupted', message: 'The checks were interrupted.' };

/** Drives `check` with a lock of its own and a journal in memory, so that a hook can call it beside a run. */
export async function checkChange(session: Session, request: CheckRequest): Promise<CheckResult | Pause> {
  const repository = await openRepository(session.root, session.stateDir);
  const { start, notes } = await startOfCheck(repository, request);
  const stateDir = join(session.stateDir, 'check');
  const journal = journalInMemory(join(stateDir, 'work'));
  const clear = (): Promise<void> => removeFolder(journal.folder);
  return asController({ ...session, stateDir }, async (signal) => {
    await adoptProcesses(stateDir);
    await clear();
    await mkdir(journal.folder);
    journal.append({ type: 'started', start });
    try {
      const driving = { session: { ...session, journal }, repository, signal, wait: false };
      const { run, steps, result } = await drive(decideCheck, driving);
      if (!result) return pendingPause(steps)?.input ?? INTERRUPTED;
      await rememberLeftovers(repository, run.leftovers);
      return { ...result, notes: [...notes, ...result.notes] };
    } finally {
      await clear();
    }
  });
}
