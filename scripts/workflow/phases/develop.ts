import type { RequiredCheck } from '../assignment.ts';
import type { Criterion } from '../contract.ts';
import { withResults } from '../criteria.ts';
import type { CommandRun } from '../facts.ts';
import { type Flow, fork, join, perform } from '../flow.ts';
import { refutedClaim } from '../outcome.ts';
import type { Ending } from '../result.ts';
import { type Run, targetOf } from '../run.ts';
import { work } from '../work.ts';
import { checkWorktree, redRuns, resultsOf, runSeries } from './checks.ts';

/** One new developer for each batch. The last batch's checks run beside the review, so red there is only a finding. */
export function* develop(run: Run): Flow<Ending | null> {
  const { contract, base, snapshot, hint } = run.start;
  const target = targetOf(run.start, snapshot);
  yield* perform('openScratch', target);
  const starting = yield* fork(runSeries(target, contract.criteria, 'start'));

  for (const [index, batch] of (contract.batches.length > 0 ? contract.batches : [null]).entries()) {
    const criteria = contract.criteria.filter((criterion) => criterion.batch === batch);
    const label = batch === null ? 'development' : `batch ${batch}`;
    const stopped = yield* work(run, { role: 'developer', batch, checks: requiredChecks(criteria), hint }, label);
    if (index === 0) noteStart(run, yield* join(starting), base.tree === snapshot.tree);
    if (stopped) return stopped;
    if (batch === null || batch === contract.batches.at(-1)) break;

    const red = (yield* checkWorktree(run, criteria)).find(({ result }) => result === 'fail');
    if (red) return refutedClaim(run, red.criterion);
  }
  return null;
}

/** Red is expected on the starting tree, whose checks run beside the first developer. */
function noteStart(run: Run, runs: CommandRun[], isBase: boolean): void {
  const { criteria } = run.start.contract;
  run.criteria = withResults(run.criteria, resultsOf(criteria, runs));
  if (!isBase) return;
  run.onBase = runs;
  run.oldFailures = redRuns(criteria, runs).flatMap(({ failures = [] }) => failures);
}

function requiredChecks(criteria: Criterion[]): RequiredCheck[] {
  return criteria
    .filter(({ command, assertion }) => command !== null || assertion !== null)
    .map(({ id, command, expect, knownFailures }) => ({
      criterion: id,
      check: command,
      exit: expect.exit,
      knownFailures,
    }));
}
