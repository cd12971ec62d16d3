import { type Book, openBook } from '../findings/ledger.ts';
import { ledgerPath } from '../record-paths.ts';
import type { GateResult, PrdResult, ReviewResult, RunResult, WorkerResult } from '../schema/types.ts';
import type { ProbeFiles } from './assignment.ts';
import { unjudged } from './criteria.ts';
import type { Ending } from './endings.ts';
import type { RunStart } from './events.ts';
import type { CommandRun } from './facts.ts';
import type { StageState } from './stage/state.ts';
import type { Frozen } from './steps.ts';

type Recorded = 'relaxation' | 'criteria' | 'workers' | 'iterations' | 'matters' | 'trees' | 'archival_failures';

/** What a replay has established so far. It is rebuilt from the journal for every decision. */
export interface Run extends Pick<RunResult, Recorded> {
  start: RunStart & { at: string };
  frozen: Frozen | null;
  /** Files that checks left behind, which are no part of the change. */
  leftovers: Set<string>;
  /** Leftovers that changed while a worker ran, with their digests after it. */
  rewritten: Map<string, string>;
  /** Check results, by tree and command. */
  checked: Map<string, CommandRun>;
  /** Records and specifications that a worker changed, with their earlier digests. */
  tampered: Map<string, string | undefined>;
  /** By the slug of the finding that a probe showed. */
  probeFiles: Map<string, ProbeFiles>;
  book: Book;
  notes: Set<string>;
  /** Those of the notes that the guards made on the last snapshot. */
  guardNotes: string[];
  documents: ArchiveDocument[];
  chapters: PrdResult['chapters'] | null;
  /** Set as soon as the exit is certain, so that an abort during the write-up does not change it. */
  ending: Ending | null;
  /** Null in the loop. */
  stage: StageState | null;
}

/** A file of the archive. Its path is relative to the run's folder. */
export type ArchiveDocument = { path: string } & (
  | { schema: 'worker-result'; content: WorkerResult; folder: string }
  | { schema: 'review-result'; content: ReviewResult }
  | { schema: 'gate-result'; content: GateResult }
  | { schema: null; content: string }
);

export function newRun(start: Run['start']): Run {
  return {
    start,
    frozen: null,
    leftovers: new Set(start.leftovers),
    rewritten: new Map(),
    checked: new Map(),
    tampered: new Map(),
    probeFiles: new Map(),
    book: openBook(start.ledger, start.contract.path, start.at),
    notes: new Set(),
    guardNotes: [],
    documents: [],
    chapters: null,
    ending: null,
    stage: start.stage ? { ...start.stage.past, reworking: false } : null,
    relaxation: null,
    criteria: unjudged(start.contract.criteria),
    workers: [],
    iterations: [],
    matters: [],
    trees: [{ label: 'start', tree: start.snapshot.tree }],
    archival_failures: [],
  };
}

export function isLedgerTampered({ tampered, start }: Run): boolean {
  return tampered.has(ledgerPath(start.records));
}
