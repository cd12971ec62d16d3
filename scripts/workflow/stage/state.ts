import type { AttemptRecord, Finding, Verdict } from '../../schema/types.ts';
import type { Attempt } from '../../store/tasks.ts';
import type { Rework } from '../assignment.ts';
import type { Run } from '../run.ts';

/** What the stage adds to a run's start: the request, and what the task's records say. */
export interface StageStart extends Pick<AttemptRecord, 'spec' | 'spec_digest' | 'terms_digest'> {
  /** `review` gives one verdict, `auto` also reworks until one passes, and `fix` only reworks, once. */
  mode: 'review' | 'auto' | 'fix';
  task: string;
  brief: string | null;
  /** The command that starts or resumes this run, and the one that reviews the same task. */
  commands: { again: string; review: string; fix: string };
  /** Whether the config is the base's, which no resume may replace with the branch's. */
  baseConfig: boolean;
  notes: string[];
  past: Past;
  /** What `fix` is to work on. */
  order: Order | null;
}

export interface Past {
  /** The number of the task's last attempt, or 0. */
  number: number;
  /** The last attempt, if it still holds for the worktree as it is. */
  standing: Attempt | null;
  /** Whether any attempt has a usable review. */
  reviewed: boolean;
  /** The newest of those, if this one may build on it. It is `reusable` if the snapshot is all that could differ. */
  previous: { number: number; verdict: Verdict; reusable: boolean } | null;
  autoRework: number;
  /** How many snapshots of the task have failed. */
  failures: number;
  /** Of the rework that came last. */
  note: string | null;
}

export interface Order {
  findings: Finding[];
  rework: Rework;
}

export type StageRun = Run & { start: { stage: StageStart }; stage: StageState };

/** `Past`, kept up to date as attempts end. */
export interface StageState extends Past {
  /** From a fixer's start to the next snapshot, the worktree is expected to move. */
  reworking: boolean;
}

export function isStage(run: Run): run is StageRun {
  return run.stage !== null;
}
