/** What a command does. `run`, `review`, `fix` and `check` are presets of this, and differ in nothing else. */
export interface Plan {
  /** Whether a developer works first. */
  develop: boolean;
  /** Whether any round judges the work. Without one, only the commands that were red are run again. */
  rounds: boolean;
  /** Whether a round runs the checks and the guards. */
  checks: boolean;
  /** Whether the repository's own checks join those of the specification. */
  ownChecks: boolean;
  /** A blind reviewer sees no history. An informed one sees the commits and, after a rework, only what is new. */
  review: 'blind' | 'informed' | null;
  /** The least number of reviewers. A profile may name more. */
  reviewers: number;
  /** When the gate starts: once the checks are green, beside the review, or only after a passing one. */
  gate: 'beside' | 'after' | null;
  /** Whether an approval request pauses for a person, and whether one signs off every pass. Otherwise it fails the round. */
  person: 'asked' | 'signs off' | null;
  /** Null where a round that fails is the end. */
  fixes: Fixes | null;
  /** Whether a void round is played again. Otherwise it is the end. */
  repeatsVoid: boolean;
  /** When a writer drafts PRD.md: once the review has passed, beside the gate, or only after success. */
  prd: 'beside' | 'after' | null;
  /** One folder under `runs/` at the end, a folder under `tasks/` for each round, or nothing. */
  record: 'run' | 'attempts' | null;
  /** The flags that say where a run works, and what becomes of its success. */
  delivery?: ('worktree' | 'commit' | 'pr')[];
}

export interface Fixes {
  limit: number;
  /** Whether red commands and a person's rejection go to a fixer too, or only what a judge found. */
  ofAnything: boolean;
  /** Whether a fix that makes no progress is the end. */
  needProgress: boolean;
}

/** Three iterations. */
const LOOP_FIXES = 2;
const DEFAULT_MAX_AUTO_REWORK = 2;

const review: Plan = {
  develop: false,
  rounds: true,
  checks: true,
  ownChecks: true,
  review: 'informed',
  reviewers: 1,
  gate: null,
  person: 'asked',
  fixes: null,
  repeatsVoid: false,
  prd: null,
  record: 'attempts',
};

/** The most that each command does. Its flags, the specification's profile and the config then narrow it. */
export const PRESETS = {
  run: {
    ...review,
    develop: true,
    ownChecks: false,
    review: 'blind',
    gate: 'beside',
    fixes: { limit: LOOP_FIXES, ofAnything: true, needProgress: true },
    repeatsVoid: true,
    prd: 'beside',
    record: 'run',
  },
  review,
  reviewAndFix: {
    ...review,
    fixes: { limit: DEFAULT_MAX_AUTO_REWORK, ofAnything: false, needProgress: false },
    repeatsVoid: true,
  },
  fix: { ...review, rounds: false, review: null },
  check: { ...review, review: null, person: null, repeatsVoid: true, record: null },
} satisfies Record<string, Plan>;

/** What `--deep` adds to a review. */
export const DEEP = { reviewers: 2, gate: 'beside' } satisfies Partial<Plan>;

/** What users call a round under this plan. */
export function roundWord({ record }: Plan): 'Attempt' | 'Iteration' {
  return record === 'attempts' ? 'Attempt' : 'Iteration';
}
