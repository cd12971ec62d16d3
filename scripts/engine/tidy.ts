import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { keepTrees } from '../store/kept-trees.ts';
import { decide } from '../workflow/decide.ts';
import { outcomesOf } from '../workflow/events.ts';
import type { Session } from './session.ts';

/**
 * A finished run keeps its trees for `restore`, its journal, and its agent calls where they could not be archived.
 * Doing this twice changes nothing, so whoever comes after a crash does it again.
 */
export async function tidy({ journal, stateDir }: Session): Promise<void> {
  const events = journal.read();
  const decision = events.length > 0 ? decide(events) : null;
  if (!decision?.archived) return;

  const { start, trees } = decision.run;
  if (outcomesOf(events, 'prepare').some((call) => 'role' in call && ['developer', 'fixer'].includes(call.role))) {
    keepTrees(
      stateDir,
      trees.map(({ label, tree }) => ({ at: start.at, of: start.contract.path, label, tree })),
    );
  }
  const kept = ['journal.jsonl', ...(decision.archived.archive === null ? ['calls'] : [])];
  const names = (await readdir(journal.folder)).filter((name) => !kept.includes(name));
  await Promise.all(names.map((name) => rm(join(journal.folder, name), { recursive: true, force: true })));
}
