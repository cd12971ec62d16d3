// Derived from schemas/ by `npm run types`. Edit the schemas, not this file.

/**
 * Why it did not pass.
 */
export type Reason =
  | null
  | 'commands_failed'
  | 'review_findings'
  | 'review_output'
  | 'review_timeout'
  | 'review_unavailable'
  | 'human_rejected'
  | 'void'
  | 'unfinished';
export type Severity = 'critical' | 'major' | 'minor';
/**
 * What a finding rests on. regression: its command is green on the base and red now. reproduced: its command is red now. judged: the word of a model or a person.
 */
export type Basis = 'regression' | 'reproduced' | 'judged';
export type ReportItem =
  | string
  | {
      text: string;
      level?: 'critical' | 'major' | 'minor' | null;
      file?: string | null;
      line?: number | null;
      [k: string]: unknown;
    };
export type AgentChoice =
  | ('codex' | 'claude' | 'opencode' | 'gemini')
  | {
      /**
       * @minItems 1
       */
      command?: string[];
      /**
       * @minItems 1
       */
      acp?: string[];
    };
export type ExitReason =
  | 'goal_met'
  | 'iteration_cap'
  | 'no_progress'
  | 'blind_context_unavailable'
  | 'worker_blocked'
  | 'worker_failed'
  | 'worker_result_invalid';

export interface Documents {
  acceptance: Acceptance;
  attempt: AttemptRecord;
  'blocking-report': BlockingReport;
  config: Config;
  'gate-result': GateResult;
  ledger: Ledger;
  'prd-result': PrdResult;
  'review-result': ReviewResult;
  'run-result': RunResult;
  verdict: Verdict;
  'worker-result': WorkerResult;
}
/**
 * A person's decision that a finding does not block, up to a severity.
 */
export interface Acceptance {
  /**
   * Of the finding.
   */
  slug: string;
  severity: 'critical' | 'major' | 'minor';
  title: string;
  file: string | null;
  reason?: string;
  accepted_at: string;
}
/**
 * attempt.json: what the verdicts on one snapshot add up to.
 */
export interface AttemptRecord {
  title: string;
  /**
   * Null where a branch was reviewed without one.
   */
  spec: string | null;
  started_at: string;
  /**
   * Null while a stage has yet to end.
   */
  ended_at: string | null;
  passed: boolean;
  reason: Reason;
  base: Base;
  /**
   * The commit that was checked out.
   */
  sha: string | null;
  /**
   * The commit of the base.
   */
  main_sha: string | null;
  /**
   * The tree that was verified, uncommitted work included.
   */
  candidate_sha: string;
  profile: string;
  changed_files: string[];
  fix_level: Severity;
  fix_level_source: 'task' | 'reviewer';
  /**
   * Of every stage, Failed and worst first.
   */
  findings: Finding[];
  criteria: CriterionResult[];
  matters: ApprovalRequest[];
  notes: string[];
  /**
   * How many automatic reworks the task has had.
   */
  auto_rework: number;
  /**
   * What went amiss in briefing the rework that led here.
   */
  attempt_note: string | null;
  /**
   * A rework round needs the same specification as the review before it.
   */
  spec_digest: string | null;
  /**
   * Of the base, the specification or brief, and the settings. A review is reused only on the same terms.
   */
  terms_digest: string;
  verdict_set_digest: string;
  /**
   * The Failed findings that this attempt closed, each with closed_by.
   */
  closed?: Finding[];
  /**
   * Warnings of earlier attempts that this one did not raise again. They may still hold.
   */
  unchecked?: Finding[];
  gate?: GateResult;
  excerpts?: Excerpt[];
  /**
   * Which checks did not run, and why.
   */
  checks_left_out?: string;
}
/**
 * What the change is measured from.
 */
export interface Base {
  /**
   * Its name, for people.
   */
  ref: string;
  commit: string | null;
  tree: string;
}
export interface Finding {
  slug: string;
  source: 'review' | 'gate' | 'check' | 'guard' | 'report' | 'person';
  severity: Severity;
  title: string;
  file: string | null;
  line: number | null;
  /**
   * The input, state or output that shows it.
   */
  trigger: string;
  /**
   * Whether it blocks. Otherwise it is a warning.
   */
  failed: boolean;
  /**
   * The guard that raised it.
   */
  guard?: string;
  spec?: string;
  caused_by?: string;
  /**
   * A command that exits non-zero while the fault is there.
   */
  repro?: string;
  fix?: string;
  /**
   * The controller's runs of repro.
   */
  reproduction?: {
    candidate: 'pass' | 'fail' | 'blocked';
    base: 'pass' | 'fail' | 'blocked';
  };
  pre_existing?: boolean;
  accepted?: boolean;
  recurred?: boolean;
  rests_on?: Basis;
  /**
   * The digest of a record before a worker edited it. Empty where it did not exist.
   */
  original?: string;
  /**
   * The last tree on which it was seen.
   */
  seen_on?: string;
  /**
   * The gate's probe that repro runs. Its files are in probes/<files>/<number>/ of the run that raised it.
   */
  probe?: {
    files: string;
    number: number;
  };
  /**
   * A fixer could not turn its command green, or objected to it, so a person decides.
   */
  disputed?: boolean;
  closed_by?: Closure;
}
/**
 * What closed a Failed finding.
 */
export interface Closure {
  by: 'command' | 'recheck' | 'person';
  evidence: string;
}
/**
 * The controller runs a command, a model judges an assertion, and a manual criterion is left to a person.
 */
export interface CriterionResult {
  criterion: string;
  text: string;
  kind: 'command' | 'assertion' | 'manual';
  /**
   * The command, statement or instruction.
   */
  check: string;
  result: 'pass' | 'fail' | 'deferred' | 'not_run';
  exit_code: number | null;
  evidence: string;
  /**
   * Where the controller recognised the test runner.
   */
  tests_passed?: number;
}
/**
 * Something that only a person may settle.
 */
export interface ApprovalRequest {
  slug: string;
  guard: string;
  title: string;
  file: string | null;
  evidence: string;
  diff: string;
  decision: 'open' | 'approved' | 'rejected';
  reason?: string;
}
/**
 * A gate's report on one snapshot.
 */
export interface GateResult {
  gate: 'hold' | 'fail' | 'blocked';
  snapshot: string;
  independence: 'strict' | 'reduced';
  /**
   * @maxItems 32
   */
  probes: Probe[];
  findings: GateFinding[];
}
export interface Probe {
  category: 'assertion' | 'boundary' | 'differential' | 'failure' | 'mutation' | 'property' | 'state';
  /**
   * What it tests, in one line.
   */
  purpose?: string | null;
  /**
   * A command, run from the checkout's root, that exits 0 when the behaviour is right.
   */
  check: string;
  result: 'pass' | 'fail' | 'blocked';
  evidence: string;
  /**
   * Who established the result.
   */
  by?: 'controller' | 'model';
  /**
   * The gate's own result, which the replay replaced.
   */
  claimed?: 'pass' | 'fail' | 'blocked';
  /**
   * Its result on the base.
   */
  on_base?: 'pass' | 'fail' | 'blocked';
  /**
   * The text files that the gate wrote for it, redacted.
   */
  sources?: {
    path: string;
    text: string;
  }[];
  /**
   * Red on the base and when the change is broken; red only when it is broken; green even then.
   */
  strength?: 'discriminating' | 'smoke' | 'vacuous';
}
export interface GateFinding {
  severity: 'failed';
  /**
   * The broken invariant, in one line.
   */
  title: string;
  /**
   * Relative to the repository root.
   */
  file: string;
  /**
   * 0 where no single line applies.
   */
  line: number;
  evidence: string;
  /**
   * The probe that shows it, counted from 1.
   */
  probe?: number | null;
}
/**
 * The code that a report shows with a finding, redacted.
 */
export interface Excerpt {
  slug: string;
  /**
   * Whether it belongs to the closed finding of that slug.
   */
  closed: boolean;
  first_line: number;
  /**
   * Around the finding's line, in the snapshot on which it was raised.
   */
  lines: string[];
  /**
   * The diff from the last snapshot on which it was seen to the one that closed it.
   */
  fix?: string;
}
/**
 * A report that sorts its items into blocking and suggestions. It is read, and never written.
 */
export interface BlockingReport {
  blocking: ReportItem[];
  suggestions?: ReportItem[];
  [k: string]: unknown;
}
/**
 * .agent-review/config.json. Every key is optional.
 */
export interface Config {
  $schema?: string;
  blind_mode?: 'strict';
  agent?: AgentChoice;
  roles?: {
    developer?: string | RoleConfig;
    fixer?: string | RoleConfig;
    reviewer?: string | RoleConfig;
    gate?: string | RoleConfig;
    writer?: string | RoleConfig;
  };
  reviewers?: {
    [k: string]: ReviewerConfig;
  };
  profiles?: {
    [k: string]: Profile;
  };
  check_timeout_secs?: number;
  max_auto_rework?: number;
  max_cost_usd?: number;
  propose_followups?: boolean;
  /**
   * Names of ignored dependency folders that a scratch checkout gets a copy of.
   */
  carry?: string[];
  /**
   * Runs in a scratch checkout after each change of tree.
   */
  setup?: string;
  /**
   * Credential variables that checks may keep.
   */
  check_env?: string[];
  /**
   * The repository's own checks, in place of those that the base declares.
   */
  checks?: string[];
  /**
   * When the gate starts: once the checks are green, or only after a passing review.
   */
  gate?: 'beside' | 'after';
}
export interface RoleConfig {
  agent?: AgentChoice;
  /**
   * "inherit" selects the session's model.
   */
  model?: string;
  effort?: string;
  timeout_secs?: number;
  exec_args?: string[];
}
export interface ReviewerConfig {
  agent?: AgentChoice;
  /**
   * "inherit" selects the session's model.
   */
  model?: string;
  effort?: string;
  timeout_secs?: number;
  exec_args?: string[];
  fix_level?: 'critical' | 'major' | 'minor';
  prompt_file?: string;
  first?: RoleConfig;
}
export interface Profile {
  /**
   * @minItems 1
   */
  stages?: ('commands' | 'review' | 'human')[];
  /**
   * A name, or several, which review at the same time.
   *
   * @minItems 1
   */
  reviewer?: string | string[];
}
/**
 * Every finding that a worktree has seen.
 */
export interface Ledger {
  findings: LedgerEntry[];
}
export interface LedgerEntry {
  /**
   * Derived from the file and the title.
   */
  slug: string;
  severity: 'critical' | 'major' | 'minor';
  title: string;
  file: string | null;
  first_seen: string;
  last_seen: string;
  status: 'open' | 'pass' | 'recurred' | 'accepted';
  /**
   * The specification, or the branch under review, that it belongs to.
   */
  spec?: string;
  source?: 'review' | 'gate' | 'check' | 'guard' | 'report' | 'person';
  /**
   * Why it was accepted.
   */
  reason?: string;
  /**
   * Whether `accepted` only mirrors an acceptance that is kept elsewhere, and lapses without it.
   */
  by_file?: boolean;
  /**
   * The branch, and the title of the specification, on which it was raised.
   */
  task?: {
    branch: string;
    title: string | null;
  };
  finding?: Finding;
}
/**
 * The writer's chapters of PRD.md, each in Markdown.
 */
export interface PrdResult {
  chapters: {
    what_it_is: string;
    who_uses_it: string;
    problem: string;
    what_it_does: string;
    how_it_is_used: string;
    how_it_works: string;
    non_functional: string;
    limits: string;
  };
}
/**
 * A reviewer's report. Other properties are ignored: the controller derives the verdict.
 */
export interface ReviewResult {
  /**
   * What the change does, in 2 to 6 sentences.
   */
  summary: string;
  findings: ReviewFinding[];
  /**
   * What was examined and found right.
   */
  verified?: (
    | string
    | {
        [k: string]: unknown;
      }
  )[];
  /**
   * One answer for each Assert criterion.
   */
  assertions?:
    | {
        criterion: string;
        result: 'pass' | 'fail';
        evidence: string;
      }[]
    | null;
  /**
   * Changed files that could not be read. Any entry makes the review unusable.
   */
  unreviewed?: string[] | null;
  [k: string]: unknown;
}
export interface ReviewFinding {
  severity: 'critical' | 'major' | 'minor';
  /**
   * What is wrong, in one line.
   */
  summary: string;
  /**
   * Relative to the repository root.
   */
  file?: string | null;
  line?: number | null;
  /**
   * The input or state that shows it.
   */
  trigger?: string | null;
  /**
   * The clause of the specification that it violates.
   */
  spec?: string | null;
  /**
   * The changed path:line behind it.
   */
  caused_by?: string | null;
  /**
   * A command that exits non-zero while the fault is there.
   */
  repro?: string | null;
  fix?: string | null;
  [k: string]: unknown;
}
/**
 * run.json: the record of one run of the loop.
 */
export interface RunResult {
  version: 1;
  title: string;
  goal: string;
  /**
   * Relative to the repository root.
   */
  spec: string;
  started_at: string;
  ended_at: string;
  exit_reason: ExitReason;
  /**
   * Why the run ended as it did.
   */
  summary: string;
  /**
   * What a person has to decide.
   */
  decision: string | null;
  /**
   * The command to type next.
   */
  next: string | null;
  blind_mode: 'strict' | 'relaxed';
  relaxation: {
    reason: string;
    authorization: string;
  } | null;
  base: Base;
  /**
   * The last snapshot that was frozen.
   */
  snapshot: string | null;
  changed_files: string[];
  /**
   * Each criterion's latest result.
   */
  criteria: CriterionResult[];
  workers: WorkerRecord[];
  iterations: Iteration[];
  matters: ApprovalRequest[];
  notes: string[];
  /**
   * Trees that restore can bring back.
   */
  trees: {
    label: string;
    tree: string;
  }[];
  timeline: Span[];
  /**
   * Millionths of a US dollar; null where unknown.
   */
  cost_micros: number | null;
  /**
   * PRD.md, relative to the repository root, where one was written.
   */
  prd: string | null;
  archival_failures: string[];
  /**
   * Of the specification as the run read it.
   */
  spec_digest?: string;
  /**
   * Specifications and records that a worker edited and that are still changed.
   */
  tampered?: string[];
  excerpts?: Excerpt[];
  /**
   * The base's config, acceptances or specification applied in place of the branch's.
   */
  judged_by_base?: boolean;
}
export interface WorkerRecord {
  role: 'developer' | 'fixer';
  label: string;
  status: 'completed' | 'blocked' | 'failed';
  termination:
    'completed' | 'timeout' | 'cancelled' | 'context_limit' | 'tool_failure' | 'missing_result' | 'invalid_result';
  blocker: string | null;
  failing_check: string | null;
  /**
   * Relative to the run's folder.
   */
  path: string;
}
export interface Iteration {
  iteration: number;
  snapshot: string;
  tree: string;
  /**
   * Of the checks, guards and review. The gate has its own.
   */
  verdict: 'pass' | 'pass_with_warnings' | 'fail' | 'void' | 'unfinished';
  failed: number;
  warnings: number;
  checks: CriterionResult[];
  findings: Finding[];
  review: {
    /**
     * Relative to the run's folder.
     */
    path: string;
    /**
     * Relative to the run's folder.
     */
    prose_path: string;
    summary: string;
    independence: 'strict' | 'reduced';
  } | null;
  gate: {
    /**
     * Relative to the run's folder.
     */
    path: string;
    gate: 'hold' | 'fail' | 'blocked';
    independence: 'strict' | 'reduced';
    probes: Probe[];
  } | null;
  /**
   * The Failed findings that this iteration closed, each with closed_by.
   */
  closed?: Finding[];
}
/**
 * One agent call or piece of controller work.
 */
export interface Span {
  label: string;
  by: 'agent' | 'controller';
  started_at: string;
  ended_at: string | null;
  model?: string;
  /**
   * Millionths of a US dollar; null where unknown.
   */
  cost_micros?: number | null;
  input_tokens?: number;
  output_tokens?: number;
  result?: string;
}
/**
 * verdicts/<stage>.json: one stage's verdict on one snapshot.
 */
export interface Verdict {
  stage: 'commands' | 'review' | 'human';
  passed: boolean;
  reason: Reason;
  /**
   * The commit that was checked out.
   */
  sha: string | null;
  /**
   * The commit of the base.
   */
  main_sha: string | null;
  /**
   * The tree that was verified, uncommitted work included.
   */
  candidate_sha: string;
  profile: string;
  /**
   * commands: there was nothing to run.
   */
  skipped?: boolean;
  /**
   * commands: what the controller ran.
   */
  checks?: CriterionResult[];
  /**
   * commands and human: what they raised. review: the earlier findings that are still open.
   */
  findings?: Finding[];
  /**
   * human: what the person settled.
   */
  matters?: ApprovalRequest[];
  review?: JudgedReview;
  review_session_ids?: string[];
  /**
   * Millionths of a US dollar; null where unknown.
   */
  review_cost_micros?: number | null;
  review_model_error?: {
    kind: 'unavailable' | 'usage_limit';
    status: number | null;
    retry_after_secs: number | null;
  };
  review_settings?: ReviewSettings;
  /**
   * In a rework round, how many findings the controller marked.
   */
  review_pre_existing?: number;
  independence?: 'strict' | 'reduced';
  /**
   * The attempt whose review of the same snapshot this is.
   */
  reused_from?: number;
  runs?: ReviewRun[];
  /**
   * Why there is no usable review.
   */
  message?: string;
  retry_at?: string;
}
/**
 * A reviewer's report, with what the controller made of each finding.
 */
export interface JudgedReview {
  summary: string;
  findings: JudgedFinding[];
  verified: (
    | string
    | {
        [k: string]: unknown;
      }
  )[];
  assertions?: CriterionResult[];
}
export interface JudgedFinding {
  slug: string;
  severity: Severity;
  summary: string;
  file: string | null;
  line: number | null;
  trigger: string;
  failed: boolean;
  spec?: string;
  caused_by?: string;
  repro?: string;
  fix?: string;
  reproduction?: {
    candidate: 'pass' | 'fail' | 'blocked';
    base: 'pass' | 'fail' | 'blocked';
  };
  pre_existing?: boolean;
  accepted?: boolean;
  rests_on?: Basis;
}
export interface ReviewSettings {
  /**
   * Only the first review of a task reads the `first` settings.
   */
  round: 'first' | 'rework';
  reviewer: string | null;
  fix_level: Severity;
  /**
   * The config key that gave the arguments.
   */
  exec_args: string | null;
  exec_args_values: string[];
  timeout_secs: number;
  /**
   * The config key that gave the limit.
   */
  timeout_secs_source: string | null;
}
export interface ReviewRun {
  run: number;
  session_id: string;
  started_at: string;
  ended_at: string;
  metrics: {
    status: string;
    cost_micros: number | null;
    model?: string;
    /**
     * The agent's own name for the session.
     */
    agent_session?: string;
    input_tokens?: number;
    output_tokens?: number;
  };
}
/**
 * The whole reply of a developer or fixer.
 */
export interface WorkerResult {
  status: 'completed' | 'blocked' | 'failed';
  /**
   * Always "completed" in a reply. The controller records the others.
   */
  termination:
    'completed' | 'timeout' | 'cancelled' | 'context_limit' | 'tool_failure' | 'missing_result' | 'invalid_result';
  changed_files: string[];
  /**
   * @maxItems 32
   */
  checks: WorkerCheck[];
  /**
   * @maxItems 16
   */
  tool_failures: {
    tool: string;
    error: string;
    /**
     * A declared artifact that holds the full text.
     */
    artifact_path?: string | null;
  }[];
  /**
   * @maxItems 8
   */
  artifacts: Artifact[];
  blocker: {
    message: string;
    /**
     * A declared artifact that holds the full text.
     */
    artifact_path?: string | null;
  } | null;
}
export interface WorkerCheck {
  /**
   * Exactly as the task names it.
   */
  criterion: string;
  kind: 'command' | 'assertion';
  /**
   * The command that ran, or what was observed.
   */
  check: string | null;
  /**
   * Null for an assertion.
   */
  exit_code: number | null;
  result: 'pass' | 'fail' | 'blocked';
  evidence: string;
  /**
   * A declared artifact that holds the full text.
   */
  artifact_path?: string | null;
  /**
   * Added by the controller where the specification expects another code than 0.
   */
  expected_exit_code?: number;
}
export interface Artifact {
  /**
   * A file in the staging directory.
   */
  path: string;
  bytes: number;
  sha256: string;
}
