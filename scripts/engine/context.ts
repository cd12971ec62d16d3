import { join } from 'node:path';
import type { ScratchCheckout } from '../evidence/scratch-checkout.ts';
import type { Event, RunStart, Settings } from '../workflow/events.ts';
import type { Target } from '../workflow/facts.ts';
import type { StepKind, Steps } from '../workflow/steps.ts';
import type { Repository } from '../workspace/repository.ts';
import type { Session } from './session.ts';

/** What a step is performed with. `config` and `host` are the current ones, which a resume may have read again. */
export interface Context extends Session, Settings {
  start: RunStart;
  events: Event[];
  repository: Repository;
  signal: AbortSignal;
  onActivity(text: string): void;
}

export type Performers = {
  [Kind in StepKind]: (input: Steps[Kind]['input'], context: Context) => Promise<Steps[Kind]['outcome']>;
};

/** The scratch checkout of that name. The controller's own is never one that an agent has worked in. */
export function scratchOf(
  context: Context,
  target: Target,
  name: 'scratch' | 'reading' | 'running' = 'scratch',
): ScratchCheckout {
  const { repository, start, config, signal, events } = context;
  const firstWork = events.find(
    (event) =>
      event.type === 'ended' &&
      event.kind === 'prepare' &&
      'fingerprints' in event.outcome &&
      event.outcome.fingerprints,
  );
  const editedSince = firstWork && Date.parse(firstWork.at);
  return {
    repository,
    contract: start.contract,
    config,
    target,
    signal,
    editedSince,
    cwd: join(context.journal.folder, name),
  };
}
