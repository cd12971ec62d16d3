import type { RunStart, Settings } from './start.ts';
import type { StepKind, Steps } from './steps.ts';

/** One line of the journal. */
export type Event = { at: string } & Happening;

export type Happening =
  | { type: 'started'; start: RunStart }
  | { type: 'began'; key: string; kind: StepKind; label: string | null; model?: string }
  | { [Kind in StepKind]: { type: 'ended'; key: string; kind: Kind; outcome: Steps[Kind]['outcome'] } }[StepKind]
  /** A resume read some settings again. */
  | ({ type: 'configured' } & Settings)
  | { type: 'hinted'; text: string }
  | { type: 'aborted' };

export function startOf(events: Event[]): RunStart & { at: string } {
  const [first] = events;
  if (first?.type !== 'started') throw new Error('The journal does not open with the start of a run.');
  return { ...first.start, at: first.at };
}

export function currentSettings(events: Event[]): Settings {
  const start = startOf(events);
  const { config, host } = events.findLast((event) => event.type === 'configured') ?? start;
  return { config: start.hasBaseConfig ? start.config : config, host };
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
