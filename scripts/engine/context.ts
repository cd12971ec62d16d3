import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ScratchCheckout } from '../evidence/scratch-checkout.ts';
import { listArchives } from '../store/records.ts';
import { attemptFolder, attemptNumbers } from '../store/tasks.ts';
import type { Event } from '../workflow/events.ts';
import type { Target } from '../workflow/facts.ts';
import type { RunStart, Settings } from '../workflow/start.ts';
import type { StepKind, Steps } from '../workflow/steps.ts';
import type { Repository } from '../workspace/repository.ts';
import type { Session } from './session.ts';

/** What a step is performed with. `config` and `host` are the current ones, which a resume may have read again. */
export interface Context extends Session, Settings {
  /** Of the step being performed. */
  key: string;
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
export function scratchOf(context: Context, target: Target, name = 'scratch'): ScratchCheckout {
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
    confined: start.isConfined,
    unspecified: start.task.specDigest === null,
    cwd: join(context.journal.folder, name),
  };
}

/** The folder that holds a gate's `.probes/`: in this run's state, or in the record of the run or attempt that it was part of. */
export function findProbes({ journal, root, start: { records, task } }: Context, name: string): string | null {
  const attempts = attemptNumbers(root, task.name).map((number) => attemptFolder(task.name, number));
  const folders = [
    journal.folder,
    ...[...listArchives(root, records), ...attempts].map((folder) => join(root, folder)),
  ];
  return folders.map((folder) => join(folder, 'probes', name)).find((folder) => existsSync(folder)) ?? null;
}
