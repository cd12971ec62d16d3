import type { Book } from '../findings/ledger.ts';
import { ledgerPath } from '../record-paths.ts';
import type { PrdResult, RunResult } from '../schema/types.ts';
import { countOf, firstFew } from '../wording.ts';
import { again, type Ending } from './endings.ts';
import type { Event } from './events.ts';
import { type Flow, perform } from './flow.ts';
import { snapshotId } from './freeze.ts';
import { type ArchiveDocument, isLedgerTampered, type Run } from './run.ts';
import { timelineOf, totalCost } from './timeline.ts';

const MAX_NAMED_LEFTOVERS = 10;

/** All that outlives a run. */
export interface Closing {
  record: RunResult;
  documents: ArchiveDocument[];
  chapters: PrdResult['chapters'] | null;
  book: Book;
  /** The last snapshot's tree. */
  candidate: string | null;
  /** Whether a worker edited the ledger on disk, which then counts for nothing. */
  ledgerTampered: boolean;
}

/** The stage's attempts are on disk already, so its close has only the fixers' results to write. */
export interface StageClosing extends Pick<Closing, 'documents' | 'book' | 'ledgerTampered'> {
  ending: Ending;
}

/** Paths are relative to the repository root, and null where nothing was written. */
export interface Archived extends Ending {
  archive: string | null;
  review: string | null;
  prd: string | null;
  archival_failures: string[];
}

export function close(run: Run, ending: Ending, events: Event[]): Flow<Archived> {
  const { documents, chapters, book } = run;
  const ledgerTampered = isLedgerTampered(run);
  const candidate = run.frozen?.tree ?? null;
  return perform('archive', {
    candidate,
    record: recordOf(run, ending, events),
    documents,
    chapters,
    book,
    ledgerTampered,
  });
}

function recordOf(run: Run, ending: Ending, events: Event[]): RunResult {
  const { contract, base, at } = run.start;
  const timeline = timelineOf(events);
  return {
    version: 1,
    title: contract.title,
    goal: contract.goal,
    spec: contract.path,
    started_at: at,
    ended_at: events.findLast((event) => event.type !== 'began')?.at ?? at,
    ...ending,
    ...tamperingLeft(run),
    blind_mode: run.relaxation ? 'relaxed' : 'strict',
    relaxation: run.relaxation,
    base,
    snapshot: run.frozen && snapshotId(run.frozen),
    changed_files: run.frozen?.changes.map(({ path }) => path) ?? [],
    criteria: run.criteria,
    workers: run.workers,
    iterations: run.iterations,
    matters: run.matters,
    notes: [...run.notes, ...describeLeftovers([...run.leftovers])],
    trees: run.trees,
    timeline,
    cost_micros: totalCost(timeline),
    prd: null,
    archival_failures: run.archival_failures,
  };
}

/** The ledger is put back at the exit. Whatever else a worker edited would judge the next run. */
function tamperingLeft(run: Run): Partial<RunResult> {
  const tampered = [...run.tampered.keys()].filter((path) => path !== ledgerPath(run.start.records));
  if (tampered.length === 0) return {};
  const decision = `A worker edited ${tampered.join(', ')}. Put that right before you run again.`;
  return { tampered, decision, next: `${again(run)} --no-develop` };
}

function describeLeftovers(paths: string[]): string[] {
  if (paths.length === 0) return [];
  const named = firstFew(paths, MAX_NAMED_LEFTOVERS, '...').join(', ');
  return [`Checks left ${countOf(paths.length, 'file')} in the worktree, outside the reviewed change: ${named}`];
}
