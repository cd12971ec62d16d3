import type { RequiredCheck } from '../assignment.ts';
import type { Criterion } from '../contract.ts';
import { withResults } from '../criteria.ts';
import type { Flow } from '../flow.ts';
import { refutedClaim } from '../outcome.ts';
import type { Ending } from '../result.ts';
import { type Run, targetOf } from '../run.ts';
import { work } from '../work.ts';
import { checkWorktree, runSeries } from './checks.ts';

/** One new developer for each batch. The last batch's checks run beside the review, so red there is only a finding. */
export function* develop(run: Run): Flow<Ending | null> {
  yield* checkStartingTree(run);
  const { batches, criteria: all } = run.start.contract;
  for (const batch of batches.length > 0 ? batches : [null]) {
    const criteria = all.filter((criterion) => criterion.batch === batch);
    const label = batch === null ? 'development' : `batch ${batch}`;
    const stopped = yield* work(
      run,
      { role: 'developer', batch, checks: requiredChecks(criteria), hint: run.start.hint },
      label,
    );
    if (stopped) return stopped;
    if (batch === null || batch === batches.at(-1)) break;

    const red = (yield* checkWorktree(run, criteria)).find(({ result }) => result === 'fail');
    if (red) return refutedClaim(run, red.criterion);
  }
  return null;
}

/** Red is expected here. The guards use these runs for the base's. */
function* checkStartingTree(run: Run): Flow<void> {
  const { contract, base, snapshot } = run.start;
  const { results } = yield* runSeries(targetOf(run.start, snapshot), contract.criteria);
  run.criteria = withResults(run.criteria, results);
  if (base.tree === snapshot.tree)
    run.greenOnBase = results.filter(({ result }) => result === 'pass').map(({ criterion }) => criterion);
}

function requiredChecks(criteria: Criterion[]): RequiredCheck[] {
  return criteria
    .filter(({ command, assertion }) => command !== null || assertion !== null)
    .map(({ id, command, expect }) => ({ criterion: id, check: command, exit: expect.exit }));
}
