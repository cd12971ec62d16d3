import { failedOf } from '../findings/finding.ts';
import { ledgerPath } from '../record-paths.ts';
import type { Finding, Iteration, PrdResult, Reason, RunResult } from '../schema/types.ts';
import type { WorkerAssignment } from './assignment.ts';
import { commandsOf } from './contract.ts';
import { unjudged } from './criteria.ts';
import type { CommandRun, Snapshot, Target } from './facts.ts';
import { type Branch, type Flow, perform } from './flow.ts';
import type { ArchiveDocument, Ending, LedgerUpdate } from './result.ts';
import type { Attempt, RunStart } from './start.ts';
import type { Frozen } from './steps.ts';
import { tamperingFindings } from './tampering.ts';

const ID_DIGITS = 12;

type Recorded = 'relaxation' | 'criteria' | 'workers' | 'matters' | 'trees' | 'archival_failures';

/** What a command has established so far. It is rebuilt from the journal for every decision. */
export interface Run extends Pick<RunResult, Recorded> {
  start: RunStart & { at: string };
  frozen: Frozen | null;
  /** A copy of the findings that were open at the start, which a fixer may dispute. */
  carried: Finding[];
  /** The checks' runs on the base, where the command began with them. */
  onBase: CommandRun[];
  /** Tests that were red on the base, and that a check of the specification still fails on. */
  oldFailures: string[];
  /** The last may be under way. A void one is taken out. */
  rounds: Round[];
  /** Why each round since the last fix was void. */
  voids: string[];
  /** Those that this command has ended, void ones too. */
  attempts: Attempt[];
  /** How many fixes have followed a round. */
  fixes: number;
  /** From a fixer's start to the next round, the worktree is expected to move. */
  isFixing: boolean;
  /** The worker whose turn it is. */
  working: WorkerAssignment | null;
  /** What went amiss in briefing the last fixer. */
  briefingNote: string | null;
  /** Records and specifications that a worker changed, with their earlier digests. */
  tampered: Map<string, string | undefined>;
  notes: Set<string>;
  /** What workers did to the user's own files, and how to undo it. Every ending says so. */
  warnings: Set<string>;
  /** The workers' results. */
  documents: ArchiveDocument[];
  chapters: PrdResult['chapters'] | null;
  /** Set as soon as the exit is certain, so that an abort during the write-up does not change it. */
  ending: Ending | null;
}

/** One verification of one snapshot: an iteration of `run`, or an attempt of `review`. */
export interface Round extends Iteration {
  closed: Finding[];
  frozen: Frozen;
  /** Why it did not pass. */
  reason: Reason;
  /** Whether every guard ran. */
  isGuarded: boolean;
  /** What the checks and guards had to say of this snapshot. */
  notes: string[];
  /** The writer's draft, where that began beside the gate. */
  writing: Branch<Drafted> | null;
  /** The judges' reports. */
  documents: ArchiveDocument[];
}

/** The chapters of PRD.md, or why there are none. */
export type Drafted = PrdResult | { failure: string };

export function newRun(start: Run['start']): Run {
  return {
    start,
    frozen: null,
    carried: start.open.map((finding) => ({ ...finding })),
    onBase: [],
    oldFailures: [],
    rounds: [],
    voids: [],
    attempts: [],
    fixes: 0,
    isFixing: false,
    working: null,
    briefingNote: start.history.note,
    tampered: new Map(),
    notes: new Set(start.notes),
    warnings: new Set(),
    documents: [],
    chapters: null,
    ending: null,
    relaxation: null,
    criteria: unjudged(start.contract.criteria),
    workers: [],
    matters: [],
    trees: [{ label: 'start', tree: start.snapshot.tree }],
    archival_failures: [],
  };
}

/** The rounds whose findings have been settled. */
export function settledRounds({ rounds }: Run): Round[] {
  return rounds.filter(({ verdict }) => verdict !== 'unfinished');
}

/** The Failed findings that are open now. */
export function openFindings(run: Run): Finding[] {
  const last = settledRounds(run).at(-1);
  return last ? failedOf(last) : run.carried;
}

export function notesOf({ notes, rounds }: Run): string[] {
  return [...new Set([...notes, ...(rounds.findLast((round) => round.notes.length > 0)?.notes ?? [])])];
}

/** Which checks did not count in the last round, and why. */
export function checksLeftOut({ start, rounds }: Run): string | null {
  const last = rounds.at(-1);
  const wereRun = start.plan.checks && commandsOf(start.contract.criteria).length > 0;
  const areEmpty =
    wereRun && last && last.verdict !== 'unfinished' && last.checks.every(({ kind }) => kind !== 'command');
  return start.checksLeftOut ?? (areEmpty ? 'No check counts, because none passed a test.' : null);
}

export function ledgerUpdate(run: Run): LedgerUpdate {
  const { task, at, records } = run.start;
  const rounds = settledRounds(run).map(({ findings, closed }) => ({ findings, closed }));
  // No round may have followed the worker, and the next command still has to know.
  const unseen = tamperingFindings(run, openFindings(run)).filter(({ original }) => original !== undefined);
  if (unseen.length > 0) rounds.push({ findings: unseen, closed: [] });
  return { draft: { task, at, carried: run.carried, rounds }, isTampered: run.tampered.has(ledgerPath(records)) };
}

/** Snapshots the worktree, with its changes since the base. */
export function* freeze(run: Run): Flow<Frozen> {
  run.frozen = yield* perform('snapshot', { against: run.start.base.tree });
  return run.frozen;
}

/** The paths at which the worktree now differs from a tree. */
export function* pathsMovedSince(tree: string): Flow<string[]> {
  return (yield* perform('snapshot', { against: tree })).changes.map(({ path }) => path);
}

export function snapshotId({ commit, tree }: Snapshot): string {
  return `${commit?.slice(0, ID_DIGITS) ?? 'unborn'}-${tree.slice(0, ID_DIGITS)}`;
}

export function targetOf({ base }: RunStart, { tree }: Snapshot): Target {
  return { base: base.tree, candidate: tree };
}
