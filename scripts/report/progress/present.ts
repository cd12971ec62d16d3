import { clip } from '../../wording.ts';
import { formatCost, formatDuration } from '../wording.ts';
import { BLANK, type Line } from './line.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const MAX_LABEL_CHARACTERS = 56;

/** Where a run stands at this moment. Times are in milliseconds since the epoch. */
export interface Present {
  startedAt: number;
  /** Such as "iteration 2". Null before the first. */
  round: string | null;
  /** Of the agent calls that have ended. Null where there are none, or one did not say. */
  costMicros: number | null;
  /** By the step's key. */
  running: Map<string, Running>;
}

export interface Running {
  label: string;
  since: number;
  model?: string;
  activity?: string;
  /** When a wait ends. */
  until?: number;
}

/** The lines that a terminal keeps redrawing below the story. */
export function liveBlock({ startedAt, round, costMicros, running }: Present, now: number): Line[] {
  if (startedAt === 0) return [];
  const frame = SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length);
  const totals = [round, formatDuration(now - startedAt), `cost ${formatCost(costMicros)}`];
  return [
    ...[...running.values()].map((each) => describeRunning(each, now, frame)),
    BLANK,
    { tone: 'plain', text: '', aside: totals.filter(Boolean).join(' · ') },
  ];
}

export function describeRunning({ label, since, model, activity, until }: Running, now: number, mark: string): Line {
  if (until) return { tone: 'busy', text: `${mark} waiting for the model: next try in ${formatDuration(until - now)}` };
  const aside = [model, formatDuration(now - since), activity].filter(Boolean).join(' · ');
  return { tone: 'busy', text: `${mark} ${clip(label, MAX_LABEL_CHARACTERS)}`, aside };
}
