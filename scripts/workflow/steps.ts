import type { Hunk } from '../findings/place.ts';
import type { AttemptRecord, Config, Probe, Verdict } from '../schema/types.ts';
import type { Attempt } from '../store/tasks.ts';
import type { Assignment, FormatRetry, Results } from './assignment.ts';
import type { Archived, Closing, StageClosing } from './close.ts';
import type { CommandRun, FileChange, GuardReport, ModelCommand, Replay, Snapshot, Target } from './facts.ts';
import type { Role } from './role.ts';
import type { Transport, TransportStatus } from './transport.ts';

/** All that a decider can ask of the executor. Only outcomes are journalled; a replay derives the inputs again. */
export interface Steps {
  /** Finds out whether every role can be launched. */
  inspect: { input: null; outcome: { pause: Pause | null; hostJudges: boolean; notes: string[] } };
  /** `windows` are the times, in milliseconds, at which checks ran. */
  snapshot: { input: { exclude: string[]; against: string; windows?: [number, number][] }; outcome: Frozen };
  /** Makes the scratch checkouts before they are needed. */
  warmCheckouts: { input: Target; outcome: null };
  /** Copies the dependencies to the gate's checkout, once no worker can be changing them. */
  warmGate: { input: Target; outcome: null };
  /** Of these paths or, without any, of the specifications and records. */
  fingerprint: { input: string[] | null; outcome: Fingerprints };
  hunks: { input: { from: string; to: string }; outcome: Hunk[] };
  /** Runs one acceptance command in the worktree. */
  check: { input: { command: string; expected: string[] }; outcome: CommandRun };
  guard: { input: { target: Target; green: CommandRun[] }; outcome: GuardReport };
  /** Runs commands that a model wrote on one tree, in a scratch checkout. */
  rerun: { input: { target: Target; tree: string; commands: ModelCommand[] }; outcome: Replay[] };
  /** Replays a gate's probes and finds out whether each can go red. */
  probe: {
    input: { target: Target; probes: Probe[]; files: string | null };
    outcome: { probes: Probe[]; changesCode: boolean };
  };
  prepare: { input: { assignment: Assignment; retry: FormatRetry | null }; outcome: Call | { pause: Pause } };
  /** Its outcome comes from `submit` where the host launches the agent. */
  launch: { input: Call; outcome: Launched };
  accept: { input: { assignment: Assignment; call: Call }; outcome: Accepted<Results[Role]> };
  /** Its outcome comes from a person, or from the clock where there is a `retryAt`. */
  pause: { input: Pause; outcome: Answer };
  /** Saves one stage's verdict. `review` has what the executor needs to add a reviewer's settings and transcripts. */
  verdict: {
    input: { number: number; verdict: Verdict; review: { first: boolean; folders: string[] } | null };
    outcome: null;
  };
  /** Saves an attempt as it opens, and again with the ledger as it ends. */
  attempt: {
    input: Pick<Closing, 'book' | 'ledgerTampered'> & {
      number: number;
      record: Omit<AttemptRecord, 'started_at' | 'ended_at' | 'verdict_set_digest'>;
    };
    outcome: Attempt;
  };
  archive: { input: Closing | StageClosing; outcome: Archived };
}

export type StepKind = keyof Steps;

export type Step<Kind extends StepKind = StepKind> = {
  [Each in Kind]: { key: string; kind: Each; input: Steps[Each]['input'] };
}[Kind];

export interface Frozen extends Snapshot {
  changes: FileChange[];
  /** The added files that were written within one of the windows. */
  createdMeanwhile?: string[];
}

/** Digests of the specification and of each entry of `.agent-review/`, by path. */
export type Fingerprints = Record<string, string>;

/** An agent call that is ready to launch. */
export interface Call {
  /** What a host passes to `submit`. */
  id: string;
  role: Role;
  byHost: boolean;
  model: string | null;
  /** Whether a named reviewer's `first` settings apply. */
  first: boolean;
  cwd: string;
  folder: string;
  retry: FormatRetry | null;
  /** Taken just before a worker starts. */
  fingerprints: Fingerprints | null;
  /** The digest of the staging directory, taken just before a format-only retry. */
  staged: string | null;
  /** When it was ready. */
  at?: string;
  /** What went amiss in briefing it. */
  note?: string;
}

export interface Launched extends Omit<Transport, 'status'> {
  /** `leaked`: the host gave the agent more than its brief. `interrupted`: the controller ended during the call. */
  status: TransportStatus | 'leaked' | 'interrupted';
  at: string;
}

export type Accepted<Result> =
  | { valid: true; result: Result }
  /** `admitsTrouble`: although invalid, the reply reported something other than success. */
  | { valid: false; error: string; empty: boolean; admitsTrouble: boolean };

export interface Pause {
  reason:
    | 'blindness'
    | 'review_output'
    | 'review_timeout'
    | 'gate_blocked'
    | 'review_unavailable'
    | 'worker_unavailable'
    | 'setup'
    | 'budget'
    | 'interrupted'
    | 'human';
  message: string;
  /** What a person has to see before answering. */
  detail?: string;
  retryAt?: string;
  /** The config keys that caused it, which a resume reads again. */
  keys?: (keyof Config)[];
}

export type Answer = { answer: 'resume' | 'approve' } | { answer: 'reject' | 'relax'; reason: string };
