import { existsSync, readdirSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { markFinishedPiece } from '../store/follow-up-marks.ts';
import { keepTrees } from '../store/kept-trees.ts';
import { isWorker } from '../workflow/assignment.ts';
import { decide } from '../workflow/decide.ts';
import { outcomesOf } from '../workflow/events.ts';
import { removeFolder } from '../workspace/remove.ts';
import type { Session } from './session.ts';

/**
 * A finished run keeps its trees for `restore`, its journal, and its agent calls where they could not be archived.
 * Doing this twice changes nothing, so whoever comes after a crash does it again.
 */
export async function tidy(session: Session): Promise<void> {
  const { root, journal, stateDir } = session;
  const events = journal.read();
  const decision = events.length > 0 ? decide(events) : null;
  if (!decision?.result || isTidy(session)) return;

  const { start, trees } = decision.run;
  if (outcomesOf(events, 'prepare').some((call) => 'role' in call && isWorker(call))) {
    keepTrees(
      stateDir,
      trees.map(({ label, tree }) => ({ at: start.at, of: start.contract.path, label, tree })),
    );
  }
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
