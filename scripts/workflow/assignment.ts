import type { Finding, GateResult, PrdResult, ReviewResult, Verdict, WorkerResult } from '../schema/types.ts';
import type { Target } from './facts.ts';

export const ROLE_NAMES = ['developer', 'fixer', 'reviewer', 'gate', 'writer'] as const;

export type Role = (typeof ROLE_NAMES)[number];

/** A worker edits the worktree. Only its session is ever continued; no other is saved, so that no judge can read one. */
export function isWorker({ role }: { role: Role }): boolean {
  return role === 'developer' || role === 'fixer';
}

/** A judge is blind, and new to the run. */
export function isJudge({ role }: { role: Role }): boolean {
  return role === 'reviewer' || role === 'gate';
}

/** The allowlist: what a role may be told beyond the contract. Nothing else of a run reaches a brief. */
export type Assignment = WorkerAssignment | ReviewerAssignment | GateAssignment | WriterAssignment;

/** `label` names the trees that are kept around the worker, and is not told to it. */
export type WorkerAssignment = (DeveloperAssignment | FixerAssignment) & { label?: string };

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
  hint: string | null;
  rework?: Rework;
}

/** Which of a task's reworks this is, and the verdict that calls for it. */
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
  /** Which of the reviewers it is, and whether this is the task's first review. They pick its settings, and it is not told. */
  seat: number;
  first: boolean;
  /** A recheck only says which of `toRecheck` are gone. */
  purpose: 'review' | 'recheck';
  /** Earlier findings to answer for. A blind review gets none. */
  toRecheck: Finding[];
  /** Absent in a blind review. */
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
  /** The tree that it measured the change from. */
  base: string;
  tree: string;
  commit: string | null;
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
  /** Tests that may fail without making it red. */
  knownFailures?: string[];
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
  /** `files` names the kept copy of its `.probes/` folder. */
  gate: { report: GateResult; files: string | null };
  writer: PrdResult;
}

/** Whether a judge's reply, readable or not, reports something that would block. */
export function reportsFault(reply: string): boolean {
  return /"severity"\s*:\s*"(critical|major|failed)"|"result"\s*:\s*"fail"/.test(reply);
}
