import { decide } from '../../workflow/decide.ts';
import { type Event, startOf } from '../../workflow/events.ts';
import type { Run } from '../../workflow/run.ts';
import type { StepKind } from '../../workflow/steps.ts';
import { timelineOf, totalCost } from '../../workflow/timeline.ts';
import { formatCost, formatDuration } from '../wording.ts';
import { BLANK, type Line } from './line.ts';
import type { Present } from './present.ts';
import { describeRulings, describeStart, nameRound } from './rulings.ts';
import { StepTeller } from './steps.ts';

// A ruling follows only these steps. Replaying after no others keeps the replays few, however many checks there are.
const DECISIVE: StepKind[] = ['snapshot', 'probe', 'attempt', 'pause', 'archive'];

/** Turns a growing journal into lines, reading each event once. */
export class Story {
  readonly present: Present = { startedAt: 0, round: null, costMicros: null, running: new Map() };
  private events: Event[] = [];
  private run: Run | null = null;
  private lastLine: Line | undefined;
  private steps = new StepTeller();

  /** False once a new run has replaced the journal. */
  continuesIn(events: Event[]): boolean {
    return this.events.length === 0 || events[0]?.at === this.events[0]?.at;
  }

  /** The lines for the events that are new since the last call. */
  follow(events: Event[]): Line[] {
    const lines = events.slice(this.events.length).flatMap((event) => {
      this.events.push(event);
      return this.tell(event);
    });
    return this.space(lines);
  }

  /** Joins a run without retelling it. */
  join(events: Event[]): Line[] {
    const opening = this.follow(events.slice(0, 1));
    this.follow(events);
    if (!events.some(({ type }) => type === 'began')) return opening;
    return [...opening, { tone: 'heading', text: `Resuming ${this.present.round ?? 'the run'}` }];
  }

  close(): Line[] {
    const last = this.events.at(-1);
    if (!last) return [];
    const { startedAt, costMicros } = this.present;
    const took = formatDuration(Date.parse(last.at) - startedAt);
    return this.space([BLANK, { tone: 'plain', text: `Time: ${took}. Cost: ${formatCost(costMicros)}.` }]);
  }

  /** Never two blank lines in a row. */
  private space(lines: Line[]): Line[] {
    const spaced = lines.filter((line, index) => line !== BLANK || (lines[index - 1] ?? this.lastLine) !== BLANK);
    this.lastLine = lines.at(-1) ?? this.lastLine;
    return spaced;
  }

  private tell(event: Event): Line[] {
    const { present, events } = this;
    if (event.type === 'started') {
      present.startedAt = Date.parse(event.at);
      return describeStart(event.start);
    }
    if (event.type === 'began') return this.begin(event);
    if (event.type === 'aborted') present.running.clear();
    if (event.type !== 'ended') return [];

    const lines = this.steps.tell(event, startOf(events), present);
    present.running.delete(event.key);
    if (event.kind === 'launch') present.costMicros = totalCost(timelineOf(events).filter(({ ended_at }) => ended_at));
    if (!DECISIVE.includes(event.kind)) return lines;
    const earlier = this.run;
    this.run = decide(events).run;
    const latest = this.run.rounds.at(-1);
    present.round = latest ? nameRound(latest, this.run).toLowerCase() : null;
    return [...lines, ...describeRulings(earlier, this.run)];
  }

  private begin({ key, kind, label, model, at }: Extract<Event, { type: 'began' }>): Line[] {
    if (label === null) return [];
    const pause = kind === 'pause' ? decide(this.events).steps.find((step) => step.key === key) : undefined;
    const wait = pause?.kind === 'pause' ? pause.input : undefined;
    const until = wait?.retryAt ? Date.parse(wait.retryAt) : undefined;
    this.present.running.set(key, { label, model, since: Date.parse(at), until });
    return wait ? [{ tone: 'warning', text: wait.message }] : [];
  }
}
