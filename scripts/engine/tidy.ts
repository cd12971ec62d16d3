import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { markFinishedPiece } from '../store/follow-up-marks.ts';
import { lockOwner } from '../store/lock.ts';
import { pinTrees, pruneState } from '../store/prune.ts';
import { checkStateDir } from '../store/state-dir.ts';
import { discard } from '../workspace/remove.ts';
import { openRepository } from '../workspace/repository.ts';
import { currentRun, isTidy, listClutter } from './current-run.ts';
import type { Session } from './session.ts';

/**
 * A finished run keeps its journal, and its agent calls where they could not be archived.
 * Doing this twice changes nothing, so whoever comes after a crash does it again.
 */
export async function tidy(session: Session): Promise<void> {
  const { root, journal, stateDir } = session;
  const decision = currentRun(session);
  if (!decision?.result || isTidy(session)) return;

  const { start } = decision.run;
  pinTrees(stateDir, decision.run);
  if (!lockOwner(checkStateDir(stateDir))) await pruneState(await openRepository(root, stateDir), start.at);
  if (decision.result.reason === 'passed' && start.config.propose_followups !== false)
    await markFinishedPiece(root, start.contract.path);
  const calls = join(journal.folder, 'calls');
  if (decision.result.archive === null && existsSync(calls)) await rename(calls, join(journal.folder, 'unarchived'));
  await discard(stateDir, listClutter(journal.folder));
}
