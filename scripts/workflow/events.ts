import type { Base, Config, Finding, Ledger, Profile, Severity } from '../schema/types.ts';
import type { Contract } from './contract.ts';
import type { Snapshot } from './facts.ts';
import type { StageStart } from './stage/state.ts';
import type { StepKind, Steps } from './steps.ts';

/** One line of the journal. */
export type Event = { at: string } & Happening;

export type Happening =
  | { type: 'started'; start: RunStart }
  | { type: 'began'; key: string; kind: StepKind; label: string | null; model?: string }
  | { [Kind in StepKind]: { type: 'ended'; key: string; kind: Kind; outcome: Steps[Kind]['outcome'] } }[StepKind]
  /** A resume read some settings again. */
  | ({ type: 'configured' } & Settings)
  | { type: 'aborted' };

/** Everything that a run reads from outside, frozen as it starts. */
export interface RunStart extends Settings {
  /** Which decider reads this journal. The loop, by default. */
  workflow?: 'loop' | 'stage';
  stage?: StageStart;
  contract: Contract;
  /** The folder of the program that the user started, where this is one of its runs. */
  program?: string;
  /** The folder that holds this run's ledger and archives, relative to the repository root. */
  records: string;
  ledger: Ledger;
  base: Base;
  snapshot: Snapshot;
  /** What the checks of earlier runs left, which that snapshot leaves out. */
  leftovers?: string[];
  review: ReviewPolicy;
  develop: boolean;
  prd: boolean;
  /** The open findings of the run that this one continues. */
  inherited: Finding[];
  /** The user's advice to workers. */
  hint: string | null;
}

export interface Settings {
  config: Config;
  /** Null where the controller launches every agent. */
  host: HostAbilities | null;
}

/** What a host agent declared about itself. */
export interface HostAbilities {
  freshAgents: boolean;
  modelOverrides: boolean;
  relax: string | null;
}

export interface ReviewPolicy {
  /** The name of the profile's reviewer. */
  reviewer: string | null;
  fixLevel: Severity;
  /** The text of `prompt_file`. */
  prompt: string | null;
  human: boolean;
  /** The profile's stages. The loop always runs commands and a review. */
  stages?: Profile['stages'];
}

export function startOf(events: Event[]): RunStart & { at: string } {
  const [first] = events;
  if (first?.type !== 'started') throw new Error('The journal does not open with the start of a run.');
  return { ...first.start, at: first.at };
}

export function currentSettings(events: Event[]): Settings {
  const start = startOf(events);
  const { config, host } = events.findLast((event) => event.type === 'configured') ?? start;
  return { config: start.stage?.baseConfig ? start.config : config, host };
}

export function outcomesOf<Kind extends StepKind>(events: Event[], kind: Kind): Steps[Kind]['outcome'][] {
  return events.flatMap((event) => (event.type === 'ended' && event.kind === kind ? [event.outcome] : []));
}

export function hasBegun(events: Event[], key: string): boolean {
  return events.some((event) => event.type === 'began' && event.key === key);
}

/** Where two processes answered one step, the first answer stands. */
export function outcomesByKey(events: Event[]): Map<string, unknown> {
  return new Map(events.toReversed().flatMap((event) => (event.type === 'ended' ? [[event.key, event.outcome]] : [])));
}
