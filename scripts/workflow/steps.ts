import type { Hunk } from '../findings/place.ts';
import type { AttemptRecord, Config, Finding, Probe, Verdict } from '../schema/types.ts';
import type { Assignment, FormatRetry, Results, Role, WorkerAssignment } from './assignment.ts';
import type { Criterion } from './contract.ts';
import type {
  CommandRun,
  Explanation,
  FileChange,
  GuardReport,
  Harm,
  ModelCommand,
  Replay,
  Snapshot,
  Target,
  Writes,
} from './facts.ts';
import type { LedgerUpdate, ReworkArchive, RunArchive, Written } from './result.ts';
import type { Attempt } from './start.ts';
import type { Transport, TransportStatus } from './transport.ts';

/** All that a decider can ask of the executor. Only outcomes are journalled; a replay derives the inputs again. */
export interface Steps {
  /** Finds out whether every role can be launched. */
  inspect: { input: null; outcome: { pause: Pause | null; hostJudges: boolean; notes: string[] } };
  /** Snapshots the worktree, with its changes since a tree. */
  snapshot: { input: { against: string }; outcome: Frozen };
  /** Makes the judges' checkouts before they are needed. */
  warmCheckouts: { input: Target; outcome: null };
  /** Copies the dependencies to the gate's checkout, once no worker can be changing them. */
  warmGate: { input: Target; outcome: null };
  /** Takes digests of the specifications and the records. */
  fingerprint: { input: null; outcome: Fingerprints };
  /** Compares the worktree as a worker left it with how it found it. */
  harm: { input: { assignment: WorkerAssignment; wasInterrupted: boolean }; outcome: Harm };
  hunks: { input: { from: string; to: string }; outcome: Hunk[] };
  /** Runs a check in a scratch checkout. The first of a series gets a clean one, and the rest may use what it built. */
  check: { input: { target: Target; command: string; isFirst: boolean; on?: CommandRun['on'] }; outcome: CommandRun };
  /** Makes that checkout, with its copy of the dependencies, before a worker can be changing them. */
  openScratch: { input: Target; outcome: null };
  /** Which of these tests the change wrote. */
  newTests: { input: { target: Target; names: string[] }; outcome: string[] };
  /** Looks at what that series did to the checkout's files. */
  writes: { input: Target; outcome: Writes };
  /** Runs a red check in the worktree. Null where it is red there too. */
  explain: { input: { target: Target; ran: CommandRun; created: string[] }; outcome: Explanation | null };
  /** `criteria` are the contract's, with the failures that the base has too waived. */
  guard: { input: { target: Target; criteria: Criterion[]; green: CommandRun[] }; outcome: GuardReport };
  /** Runs commands that a model wrote on one tree, in a scratch checkout. */
  rerun: { input: { target: Target; tree: string; commands: ModelCommand[] }; outcome: Replay[] };
  /** Replays a gate's probes and finds out whether each can go red. */
  probe: {
    input: { target: Target; probes: Probe[]; files: string | null };
    outcome: { probes: Probe[]; changesCode: boolean };
  };
  /** Removes the copies of these findings' probes that a fixer left in the worktree, which no judge may see. */
  reclaim: { input: Finding[]; outcome: null };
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
  /** Saves an attempt as it opens, and again as it ends. */
  attempt: {
    input: {
      number: number;
      record: Omit<AttemptRecord, 'started_at' | 'ended_at' | 'verdict_set_digest'>;
      ledger: LedgerUpdate | null;
    };
    outcome: Attempt;
  };
  /** Writes what outlives the command. A success is refused if the worktree has moved, and the paths say where. */
  archive: { input: RunArchive | ReworkArchive; outcome: Written | { moved: string[] } };
}

export type StepKind = keyof Steps;

export type Step<Kind extends StepKind = StepKind> = {
  [Each in Kind]: { key: string; kind: Each; input: Steps[Each]['input'] };
}[Kind];

export interface Frozen extends Snapshot {
  changes: FileChange[];
}

/** Digests of the specification and of each entry of `.agent-review/`, by path. */
export type Fingerprints = Record<string, string>;

/** An agent call that is ready to launch. */
export interface Call {
  /** What a host passes to `submit`: the position of the step that launches it. */
  id: string;
  role: Role;
  isRecheck: boolean;
  byHost: boolean;
  /** Whether it must go to an agent that is new to the run. */
  needsNewAgent: boolean;
  model: string | null;
  /** Which reviewer it is, and whether that one's `first` settings apply. */
  seat: number;
  first: boolean;
  cwd: string;
  folder: string;
  retry: FormatRetry | null;
  /** A worker's, as its kept trees bear it. */
  label?: string;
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

export const EMPTY_REPLY = 'The reply is empty.';

export type Accepted<Result> =
  | { valid: true; result: Result }
  /** `words` are the start of the reply. `admitsTrouble`: although invalid, it reported something other than success. */
  | { valid: false; error: string; words: string; admitsTrouble: boolean };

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
  /** Set where the checks cannot pass in the sandbox, so that the user's consent is the remedy. */
  needsConsent?: boolean;
  /** The config keys that caused it, which a resume reads again. */
  keys?: (keyof Config)[];
}

export type Answer = { answer: 'resume' | 'approve' } | { answer: 'reject' | 'relax'; reason: string };
