import { existsSync, readdirSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { markFinishedPiece } from '../store/follow-up-marks.ts';
import { lockOwner } from '../store/lock.ts';
import { pinTrees, pruneState } from '../store/prune.ts';
import { checkStateDir } from '../store/state-dir.ts';
import { decide } from '../workflow/decide.ts';
import { removeFolder } from '../workspace/remove.ts';
import { openRepository } from '../workspace/repository.ts';
import type { Session } from './session.ts';

/**
 * A finished run keeps its journal, and its agent calls where they could not be archived.
 * Doing this twice changes nothing, so whoever comes after a crash does it again.
 */
export async function tidy(session: Session): Promise<void> {
  const { root, journal, stateDir } = session;
  const events = journal.read();
  const decision = events.length > 0 ? decide(events) : null;
  if (!decision?.result || isTidy(session)) return;

  const { start } = decision.run;
  pinTrees(stateDir, decision.run);
  if (!lockOwner(checkStateDir(stateDir))) await pruneState(await openRepository(root, stateDir), start.at);
  if (decision.result.reason === 'passed' && start.config.propose_followups !== false)
    await markFinishedPiece(root, start.contract.path);
  const calls = join(journal.folder, 'calls');
  if (decision.result.archive === null && existsSync(calls)) await rename(calls, join(journal.folder, 'unarchived'));
  await Promise.all(listClutter(journal.folder).map(removeFolder));
}

/** A run that ended but was not tidied was killed before it could say how it ended. */
export function isTidy({ journal }: Session): boolean {
  return listClutter(journal.folder).length === 0;
}

function listClutter(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name !== 'journal.jsonl' && name !== 'unarchived').map((name) => join(folder, name));
}
