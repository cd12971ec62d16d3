import type { RequiredCheck } from './assignment.ts';
import { runChecks } from './checks.ts';
import type { Criterion } from './contract.ts';
import { type Ending, refutedClaim } from './endings.ts';
import type { Flow } from './flow.ts';
import { freeze } from './freeze.ts';
import type { Run } from './run.ts';
import { work } from './work.ts';

/** One new developer for each batch. The last batch's checks run beside the review, so red there is only a finding. */
export function* develop(run: Run): Flow<Ending | null> {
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

    const { results } = yield* runChecks(run, criteria, (yield* freeze(run)).tree);
    const red = results.find(({ result }) => result === 'fail');
    if (red) return refutedClaim(run, red.criterion);
  }
  return null;
}

function requiredChecks(criteria: Criterion[]): RequiredCheck[] {
  return criteria
    .filter(({ command, assertion }) => command !== null || assertion !== null)
    .map(({ id, command, expect }) => ({ criterion: id, check: command, exit: expect.exit }));
}
