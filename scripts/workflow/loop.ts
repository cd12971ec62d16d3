import { failedOf } from '../findings/classify.ts';
import { unaccepted } from '../findings/judged.ts';
import type { Iteration } from '../schema/types.ts';
import { develop } from './develop.ts';
import { type Ending, goalMet, iterationCap, noProgress, recurrence } from './endings.ts';
import { fix } from './fix.ts';
import { type Flow, perform, together } from './flow.ts';
import { iterate } from './iteration.ts';
import { preflight } from './preflight.ts';
import type { Run } from './run.ts';
import { writeUp } from './write-up.ts';

const MAX_ITERATIONS = 3;

/** Develop, then verify, gate and fix, until a stop condition holds. */
export function* loop(run: Run): Flow<Ending> {
  yield* preflight(run);
  const { base, snapshot, inherited, ledger } = run.start;
  const warming = perform('warmCheckouts', { base: base.tree, candidate: snapshot.tree });
  let [ending] = yield* together(run.start.develop ? develop(run) : fix(run, unaccepted(inherited, ledger)), warming);

  while (!ending) {
    const iteration = yield* iterate(run);
    ending = stopCondition(run, iteration) ?? (yield* fix(run, failedOf(iteration)));
  }

  run.ending = ending;
  if (ending.exit_reason === 'goal_met') yield* writeUp(run);
  return ending;
}

function stopCondition(run: Run, iteration: Iteration): Ending | null {
  const stands = iteration.verdict !== 'void';
  if (stands && iteration.failed === 0) return goalMet(run, iteration);
  if (iteration.iteration === MAX_ITERATIONS) return iterationCap(run, iteration);

  const recurred = failedOf(iteration).filter((finding) => finding.recurred);
  if (recurred.length > 0) return recurrence(run, recurred);

  const previous = run.iterations.at(-2);
  const comparable = stands && iteration.verdict === 'fail' && previous && previous.verdict !== 'void';
  return comparable && iteration.failed >= previous.failed ? noProgress(run, previous, iteration) : null;
}
