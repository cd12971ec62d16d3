import { existsSync, readdirSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { readMark, writeMark } from '../store/follow-up-marks.ts';
import { keepTrees } from '../store/kept-trees.ts';
import { programOf } from '../store/programs.ts';
import { decide } from '../workflow/decide.ts';
import { outcomesOf } from '../workflow/events.ts';
import { removeFolder } from '../workspace/remove.ts';
import { rememberLeftovers } from './leftovers.ts';
import type { Session } from './session.ts';

/**
 * A finished run keeps its trees for `restore`, its journal, and its agent calls where they could not be archived.
 * Doing this twice changes nothing, so whoever comes after a crash does it again.
 */
export async function tidy(session: Session): Promise<void> {
  const { root, journal, stateDir } = session;
  const events = journal.read();
  const decision = events.length > 0 ? decide(events) : null;
  if (!decision?.archived || isTidy(session)) return;

  const { start, trees } = decision.run;
  if (outcomesOf(events, 'prepare').some((call) => 'role' in call && ['developer', 'fixer'].includes(call.role))) {
    keepTrees(
      stateDir,
      trees.map(({ label, tree }) => ({ at: start.at, of: start.contract.path, label, tree })),
    );
  }
  await rememberLeftovers(session, decision.run.leftovers);
  const spec = start.contract.path;
  const passed = decision.archived.exit_reason === 'goal_met' && start.stage?.mode !== 'fix';
  const isFinishedPiece = passed && programOf(root, spec) !== null;
  if (isFinishedPiece && start.config.propose_followups !== false && readMark(root, spec) === null) {
    await writeMark(root, spec, 'followup_pending');
  }
  const calls = join(journal.folder, 'calls');
  if (decision.archived.archive === null && existsSync(calls)) await rename(calls, join(journal.folder, 'unarchived'));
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
