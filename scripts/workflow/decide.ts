import { type Archived, close } from './close.ts';
import { abortEnding } from './endings.ts';
import { type Event, startOf } from './events.ts';
import { replay } from './flow.ts';
import { loop } from './loop.ts';
import { newRun, type Run } from './run.ts';
import type { Step } from './steps.ts';

export interface Decision {
  /** What is known so far. */
  run: Run;
  /** What can happen now, in any order. Empty once the run is archived. */
  steps: Step[];
  archived: Archived | null;
}

/** The one pure function from a journal to what happens next. */
export function decide(events: Event[]): Decision {
  const run = newRun(startOf(events));
  const abortedAt = events.findIndex((event) => event.type === 'aborted');
  const looped = replay(loop(run), outcomesByKey(abortedAt === -1 ? events : events.slice(0, abortedAt)));
  if (!looped.done && abortedAt === -1) return { run, steps: looped.steps, archived: null };

  const ending = looped.done ? looped.result : (run.ending ?? abortEnding(run, looped.steps));
  const closed = replay(close(run, ending, events), outcomesByKey(events), 'close.');
  return closed.done ? { run, steps: [], archived: closed.result } : { run, steps: closed.steps, archived: null };
}

/** Where two processes answered one step, the first answer stands. */
function outcomesByKey(events: Event[]): Map<string, unknown> {
  return new Map(events.toReversed().flatMap((event) => (event.type === 'ended' ? [[event.key, event.outcome]] : [])));
}
