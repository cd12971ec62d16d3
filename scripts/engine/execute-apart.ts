import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { journalInMemory } from '../store/journal.ts';
import { lockOwner } from '../store/lock.ts';
import { pruneState } from '../store/prune.ts';
import { checkStateDir } from '../store/state-dir.ts';
import { unlessRefused } from '../usage-error.ts';
import type { Decision } from '../workflow/decide.ts';
import { adoptProcesses } from '../workspace/process.ts';
import { discard } from '../workspace/remove.ts';
import { openRepository } from '../workspace/repository.ts';
import { asController } from './controller.ts';
import { unreportedRun } from './current-run.ts';
import { drive } from './drive.ts';
import type { Session } from './session.ts';
import { readStart } from './start/read-start.ts';
import type { Request } from './start/request.ts';
import { readExcerpts } from './steps/excerpts.ts';

/** Executes a plan that keeps no record. It has a lock of its own and a journal in memory, so a hook can call it beside a run. */
export async function executeApart(session: Session, request: Request): Promise<Decision> {
  const began = new Date().toISOString();
  const repository = await openRepository(session.root, session.stateDir);
  const start = await readStart(repository, request);
  const stateDir = checkStateDir(session.stateDir);
  const journal = journalInMemory(join(stateDir, 'work'));
  const clear = (): Promise<void> => discard(session.stateDir, [journal.folder]);
  return asController({ ...session, stateDir }, async (signal) => {
    await adoptProcesses(stateDir);
    await clear();
    await mkdir(journal.folder);
    journal.append({ type: 'started', start });
    try {
      const decision = await drive({ session: { ...session, journal }, repository, signal, wait: false });
      if (decision.result) decision.result.excerpts = await readExcerpts(repository, decision.run.rounds);
      return decision;
    } finally {
      await clear();
      if (unlessRefused(() => unreportedRun(session) === null) && !lockOwner(session.stateDir))
        await pruneState(repository, began);
    }
  });
}
