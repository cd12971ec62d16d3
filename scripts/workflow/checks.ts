import type { CriterionResult } from '../schema/types.ts';
import type { Criterion } from './contract.ts';
import { commandResult, updateCriteria, whyRed } from './criteria.ts';
import type { CommandRun } from './facts.ts';
import { type Flow, perform } from './flow.ts';
import { noteSideEffects } from './leftovers.ts';
import type { Run } from './run.ts';

export interface Checked {
  results: CriterionResult[];
  /** The commands that met every expectation. */
  green: CommandRun[];
  /** Files that differ from the tree after the checks, other than their leftovers. */
  edited: string[];
}

/** Runs the criteria's commands in the worktree, which holds `tree`, each command once. */
export function* runChecks(run: Run, criteria: Criterion[], tree: string): Flow<Checked> {
  const known = new Set(run.checked.values());
  const results: CriterionResult[] = [];
  const runs = new Set<CommandRun>();
  for (const criterion of criteria) {
    if (criterion.command === null) continue;
    const ran = yield* runOnce(run, criterion.command, tree);
    runs.add(ran);
    results.push(commandResult(criterion, ran));
  }
  updateCriteria(run.criteria, results);
  const fresh = [...runs].filter((ran) => !known.has(ran));
  const edited = fresh.length + run.rewritten.size > 0 ? yield* noteSideEffects(run, tree, fresh) : [];
  return { results, green: [...runs].filter((ran) => isGreen(run, ran)), edited };
}

/** A worker can mend a check without touching the tree, by installing a dependency, so red results do not outlive it. */
export function forgetRedChecks(run: Run): void {
  for (const [key, ran] of run.checked) {
    if (!isGreen(run, ran)) run.checked.delete(key);
  }
}

function* runOnce(run: Run, command: string, tree: string): Flow<CommandRun> {
  const key = `${tree} ${command}`;
  const expected = criteriaOf(run, command).flatMap(({ expect }) => expect.contains);
  const ran = run.checked.get(key) ?? (yield* perform('check', { command, expected }));
  run.checked.set(key, ran);
  return ran;
}

function isGreen(run: Run, ran: CommandRun): boolean {
  return criteriaOf(run, ran.command).every((criterion) => whyRed(criterion, ran) === null);
}

function criteriaOf(run: Run, command: string): Criterion[] {
  return run.start.contract.criteria.filter((criterion) => criterion.command === command);
}
