import type { TaskIdentity } from '../findings/ledger.ts';
import type { AttemptRecord, Base, Config, Finding, Ledger, Severity, Verdict } from '../schema/types.ts';
import type { Rework } from './assignment.ts';
import type { Contract } from './contract.ts';
import type { Snapshot } from './facts.ts';
import type { Plan } from './plan.ts';

/** Everything that a command reads from outside, frozen as it starts. */
export interface RunStart extends Settings {
  plan: Plan;
  task: Task;
  /** The specification or, without one, the brief or the commit messages in its shape. */
  contract: Contract;
  /** The folder of the program that the user started, where this is one of its runs. */
  program?: string;
  /** Of the confirmed specifications of the program around the contract, as the command found them. */
  programDigest?: string;
  /** The folder that holds the ledger and the archives, relative to the repository root. */
  records: string;
  ledger: Ledger;
  /** The Failed findings that earlier commands left open. */
  open: Finding[];
  history: TaskHistory;
  base: Base;
  snapshot: Snapshot;
  review: ReviewPolicy;
  /** What a fixer works on before any round. */
  fixRequest: FixRequest | null;
  /** The user's advice to workers. */
  hint: string | null;
  /** What the user said of the change, beside its specification. */
  brief: string | null;
  /** Whether the checks run in the sandbox, because the user did not choose them. */
  isConfined: boolean;
  /** Which checks do not run, and why. */
  checksLeftOut: string | null;
  commands: Commands;
  /** Whether something of the branch's was set aside for the base's version. */
  isJudgedByBase: boolean;
  /** Whether that includes the config, which no resume may then read again. */
  hasBaseConfig: boolean;
  notes: string[];
}

export interface Settings {
  config: Config;
  /** Null where the controller launches every agent. */
  host: HostAbilities | null;
}

/** What a host agent declared about itself. */
export interface HostAbilities {
  freshAgents: boolean;
  modelOverrides: boolean;
  /** Whether it can have several subagents at work. */
  parallel: boolean;
  relax: string | null;
}

export interface Task extends TaskIdentity {
  /** Its folder under `tasks/`. */
  name: string;
  /** Of the specification that judges it. Null where there is none. */
  specDigest: string | null;
  /** Of the specification's file as the command found it, which tells a resume whether the user has edited it. */
  digestOnDisk: string | null;
  /** Of all that a review depends on but the snapshot. */
  termsDigest: string;
}

export interface ReviewPolicy {
  /** They review at the same time. The first also rechecks. */
  reviewers: [Reviewer, ...Reviewer[]];
  fixLevel: Severity;
}

export interface Reviewer {
  /** Its key under `reviewers` in the config. */
  name: string | null;
  /** The text of its `prompt_file`. */
  prompt: string | null;
}

/** What to type next. */
export interface Commands {
  /** Starts or resumes this command. */
  again: string;
  /** The same, with the controller launching the agents. */
  unattended: string;
  /** Goes on after a stop that needs the user's word. */
  retry: string;
  /** Judges the worktree as it is. */
  verify: string;
  /** Works on what failed. */
  fix: string;
}

export interface FixRequest {
  findings: Finding[];
  rework?: Rework;
}

/** What a task's earlier attempts mean for the next. */
export interface TaskHistory {
  /** The number of its last attempt, or 0. */
  number: number;
  /** The last attempt, if it still holds for the worktree as it is. */
  current: Attempt | null;
  /** Whether any attempt has a usable review. */
  isReviewed: boolean;
  /** The newest review that the next may build on. */
  previous: EarlierReview | null;
  /** The reviewers' warnings so far. */
  warnings: Finding[];
  autoRework: number;
  /** How many of its snapshots have failed. */
  failures: number;
  /** What went amiss in briefing the last rework. */
  note: string | null;
}

export interface EarlierReview extends Snapshot {
  number: number;
  /** The tree that it measured the change from. */
  base: string;
  /** Set where it was given on the same terms, so that it stands for a new review of the same snapshot. */
  reusable: Verdict | null;
}

/** One numbered verification of a task. Its folder, relative to the root, also holds the redacted `change.diff`. */
export interface Attempt extends AttemptRecord {
  task: string;
  number: number;
  folder: string;
  /** Null where a stage has not ended, or has no part in this attempt. */
  verdicts: Record<Verdict['stage'], Verdict | null>;
}

export const NO_HISTORY: TaskHistory = {
  number: 0,
  current: null,
  isReviewed: false,
  previous: null,
  warnings: [],
  autoRework: 0,
  failures: 0,
  note: null,
};
