import type { FindingDraft } from '../findings/finding.ts';
import type { ApprovalRequest } from '../schema/types.ts';

/** `blocked` could not start or finish, so it is neither red nor green. */
export type Outcome = 'pass' | 'fail' | 'blocked';

/** One run of an acceptance command. */
export interface CommandRun {
  command: string;
  /** Null after a timeout or a signal. */
  exitCode: number | null;
  timedOut: boolean;
  /** Its end, redacted. */
  output: string;
  /** Those texts that the contract expects of this command and that its whole output held. */
  found: string[];
  /** Set unless it is the candidate's first run: it ran on the starting tree, on the base, or on the candidate again. */
  on?: 'start' | 'base' | 'again';
  /** It ran in the sandbox, which refused it something. */
  wasRefused?: boolean;
  /** The base failed with dependencies that the change has replaced in this file, so the failures may be the change's. */
  replacedIn?: string;
  /** The config's `setup` command failed, so this one never ran, and `output` is that of `setup`. */
  setupFailed?: boolean;
  /**
   * The name of every test or diagnostic that failed, the same from tree to tree. Absent unless the command did its work
   * to the end and these are all that made it red.
   */
  failures?: string[];
  /** Null where no test runner was recognised. */
  tests: { runner: string; passed: number; failed: number; skipped: number; isRough?: boolean } | null;
}

/** These guards read the change, and so do not wait for green checks. */
export const READING_GUARD_NAMES = ['scope', 'secrets', 'edits'] as const;

/** What the guards established about one candidate. A guard's `major` finding is Failed; a `minor` one is a warning. */
export interface GuardReport {
  findings: FindingDraft[];
  matters: Omit<ApprovalRequest, 'slug' | 'decision'>[];
  /** Facts that the report should carry, such as what a time budget left out. */
  notes: string[];
  /** Whether every guard ran. Some need every check to be green. */
  isComplete: boolean;
  /** How a model's commands are confined here, in a sentence. */
  sandbox: string;
  /** Why the scratch checkout cannot be trusted, and what to configure. Nothing else in the report counts then. */
  setupProblem: string | null;
}

/** What a run of the checks did to the files of its scratch checkout, ignored ones apart. */
export interface Writes {
  rewritten: string[];
  created: string[];
}

/** Why a check is red in a scratch checkout and green in the worktree. */
export interface Explanation {
  /** Where the change itself is the cause. */
  findings: FindingDraft[];
  /** Otherwise, what to configure. */
  message: string;
}

/** What a worker did to the user's own work. */
export interface Harm {
  /** Each completes "The developer …", and any ends the run. */
  losses: string[];
  /** The command that undoes them. */
  remedy: string;
  /** Sentences that the user has to read however the run ends. */
  warnings: string[];
}

/** A command that a model wrote. */
export interface ModelCommand {
  command: string;
  /** Copies of the `.probes/` folders that it needs: `<files>/<n>/` goes to `.probes/<n>/`. */
  files: string | null;
}

export interface Replay {
  result: Outcome;
  evidence: string;
}

export interface Snapshot {
  commit: string | null;
  tree: string;
}

/** The git trees at the two ends of a change. */
export interface Target {
  base: string;
  candidate: string;
}

export interface FileChange {
  path: string;
  status: 'added' | 'modified' | 'deleted';
}
