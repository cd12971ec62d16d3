import type { Finding, GateResult, PrdResult, ReviewResult, Verdict, WorkerResult } from '../schema/types.ts';
import type { Target } from './facts.ts';

/** The allowlist: what a role may be told beyond the contract. Nothing else of a run reaches a brief. */
export type Assignment = WorkerAssignment | ReviewerAssignment | GateAssignment | WriterAssignment;

export type WorkerAssignment = DeveloperAssignment | FixerAssignment;

export interface DeveloperAssignment {
  role: 'developer';
  batch: string | null;
  checks: RequiredCheck[];
  hint: string | null;
}

export interface FixerAssignment {
  role: 'fixer';
  findings: Finding[];
  checks: RequiredCheck[];
  probes: ProbeFiles[];
  hint: string | null;
  rework?: Rework;
}

/** Which of the stage's reworks this is, and the verdict that calls for it. */
export interface Rework {
  number: number;
  stage: Verdict['stage'];
  /** Absolute, or relative to the repository root. */
  verdict: string;
}

export interface ReviewerAssignment {
  role: 'reviewer';
  target: Target;
  independence: GateResult['independence'];
  /** Picks the reviewer's settings, and is not told to it. */
  first: boolean;
  /** Only in the stage: the loop's reviews are blind. */
  history?: History;
}

export interface History {
  /** What the user said of the change, beside its specification. */
  brief: string | null;
  /** The commits at the two ends of the change. */
  base: string | null;
  head: string | null;
  /** Set in a rework round. */
  previous: PreviousReview | null;
}

export interface PreviousReview {
  tree: string;
  commit?: string | null;
  failed: Finding[];
}

export interface GateAssignment {
  role: 'gate';
  target: Target;
  independence: GateResult['independence'];
  snapshot: string;
}

export interface WriterAssignment {
  role: 'writer';
  target: Target;
  /** An earlier draft, and why it was refused. */
  refused: { folder: string; error: string } | null;
}

export interface RequiredCheck {
  criterion: string;
  check: string | null;
  exit: number;
}

/** The files of one probe, in `<folder>/<probe>/`. */
export interface ProbeFiles {
  folder: string;
  probe: number;
}

/** Points at the call whose reply was refused. */
export interface FormatRetry {
  folder: string;
  session: string | null;
  error: string;
}

export interface Results {
  developer: WorkerResult;
  fixer: WorkerResult;
  reviewer: { report: ReviewResult; prose: string };
  gate: { report: GateResult; files: string | null };
  writer: PrdResult;
}
