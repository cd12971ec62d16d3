import { type Event, outcomesByKey, startOf } from './events.ts';
import { type Flow, replay } from './flow.ts';
import { loop, record } from './loop.ts';
import { aborted } from './outcome.ts';
import type { Result } from './result.ts';
import { newRun, type Run } from './run.ts';
import type { Step } from './steps.ts';
import { abandonWork } from './work.ts';

export interface Decision {
  /** What is known so far. */
  run: Run;
  /** What can happen now, in any order. Empty once there is a result. */
  steps: Step[];
  result: Result | null;
}

/** The one pure function from a journal to what happens next. */
export function decide(events: Event[]): Decision {
  const run = newRun(startOf(events));
  const abortedAt = events.findIndex((event) => event.type === 'aborted');
  let played = replay(loop(run), outcomesByKey(abortedAt === -1 ? events : events.slice(0, abortedAt)));
  if (!played.done && abortedAt !== -1) played = replay(abort(run, played.steps), outcomesByKey(events), 'abort.');
  return played.done ? { run, steps: [], result: played.result } : { run, steps: played.steps, result: null };
}

/** An ending that was already certain stands, unless it is a success that the worktree has left behind. */
function* abort(run: Run, pending: Step[]): Flow<Result> {
  yield* abandonWork(run);
  for (;;) {
    const result = yield* record(run, run.ending ?? aborted(run, pending));
    if (result) return result;
  }
}
