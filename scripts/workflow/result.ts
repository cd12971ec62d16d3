import type { LedgerDraft } from '../findings/ledger.ts';
import type {
  Excerpt,
  ExitReason,
  GateResult,
  PrdResult,
  ReviewResult,
  RunResult,
  WorkerResult,
} from '../schema/types.ts';
import type { Attempt } from './start.ts';

/** How any command ends: why, what a person has to decide, and what to type. */
export interface Ending extends Pick<RunResult, 'summary' | 'decision' | 'next'> {
  /** `fixed`: a fixer finished and no round followed. `failed`: a round failed and the plan has no fix for that. */
  reason: 'passed' | 'fixed' | 'failed' | 'void' | 'fix_limit' | Exclude<ExitReason, 'goal_met' | 'iteration_cap'>;
  /** The attempt on which it ended, where the plan keeps attempts. */
  attempt?: Attempt;
}

/** Paths are relative to the repository root, and null where nothing was written. */
export interface Written {
  archive: string | null;
  review: string | null;
  prd: string | null;
  archival_failures: string[];
  /** Of a run or a check. An attempt has its own. */
  excerpts?: Excerpt[];
}

export type Result = Ending & Written;

export interface LedgerUpdate {
  draft: LedgerDraft;
  /** Whether a worker edited the ledger on disk, which then counts for nothing. */
  isTampered: boolean;
}

/** All that goes into a folder under `runs/`. The executor adds the times and the cost. */
export interface RunArchive {
  record: Omit<RunResult, 'ended_at' | 'timeline' | 'cost_micros'>;
  documents: ArchiveDocument[];
  chapters: PrdResult['chapters'] | null;
  /** The last snapshot's tree. */
  candidate: string | null;
  ledger: LedgerUpdate;
}

/** Attempts are saved as they end, which leaves the fixers' results. */
export interface ReworkArchive {
  documents: ArchiveDocument[];
  ledger: LedgerUpdate | null;
}

/** A file of an archive. Its path is relative to that folder. */
export type ArchiveDocument = { path: string } & (
  | { schema: 'worker-result'; content: WorkerResult; folder: string }
  | { schema: 'review-result'; content: ReviewResult }
  | { schema: 'gate-result'; content: GateResult }
  | { schema: null; content: string }
);

/** How the summary of an aborted run begins. Its exit reason is that of a blocked worker, which scripts rely on. */
export const ABORTED = 'The run was aborted';

export function wasAborted({ summary }: Pick<Ending, 'summary'>): boolean {
  return summary.startsWith(ABORTED);
}

export function isSuccess({ reason }: Ending): boolean {
  return reason === 'passed' || reason === 'fixed';
}

/** An ending as `run.json` and `--json` spell it. */
export function exitReasonOf({ reason }: Ending): ExitReason {
  if (reason === 'passed' || reason === 'fixed') return 'goal_met';
  if (reason === 'failed' || reason === 'void') return 'no_progress';
  return reason === 'fix_limit' ? 'iteration_cap' : reason;
}
