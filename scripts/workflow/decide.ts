import { type Archived, close } from './close.ts';
import { abortEnding, type Ending } from './endings.ts';
import { type Event, outcomesByKey, type RunStart, startOf } from './events.ts';
import { type Flow, replay } from './flow.ts';
import { loop } from './loop.ts';
import { newRun, type Run } from './run.ts';
import { closeStage } from './stage/endings.ts';
import { stage } from './stage/stage.ts';
import type { Step } from './steps.ts';

export interface Decision {
  /** What is known so far. */
  run: Run;
  /** What can happen now, in any order. Empty once the run is archived. */
  steps: Step[];
  archived: Archived | null;
}

interface Workflow {
  flow(run: Run): Flow<Ending>;
  /** Writes what outlives the run, however it ended. */
  close(run: Run, ending: Ending, events: Event[]): Flow<Archived>;
}

const WORKFLOWS: Record<NonNullable<RunStart['workflow']>, Workflow> = {
  loop: { flow: loop, close },
  stage: { flow: stage, close: closeStage },
};

/** The one pure function from a journal to what happens next. */
export function decide(events: Event[]): Decision {
  const run = newRun(startOf(events));
  const workflow = WORKFLOWS[run.start.workflow ?? 'loop'];
  const abortedAt = events.findIndex((event) => event.type === 'aborted');
  const played = replay(workflow.flow(run), outcomesByKey(abortedAt === -1 ? events : events.slice(0, abortedAt)));
  if (!played.done && abortedAt === -1) return { run, steps: played.steps, archived: null };

  const ending = played.done ? played.result : (run.ending ?? abortEnding(run, played.steps));
  const closed = replay(workflow.close(run, ending, events), outcomesByKey(events), 'close.');
  return closed.done ? { run, steps: [], archived: closed.result } : { run, steps: closed.steps, archived: null };
}
