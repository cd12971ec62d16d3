/** What a command does. `run`, `review`, `fix` and `check` are presets of this, and differ in nothing else. */
export interface Plan {
  /** Whether a developer works first. */
  develop: boolean;
  /** Whether any round judges the work. Without one, only the commands that were red are run again. */
  rounds: boolean;
  /** Whether a round runs the checks and the guards. */
  checks: boolean;
  /** A blind reviewer sees no history. An informed one sees the commits and, after a rework, only what is new. */
  review: 'blind' | 'informed' | null;
  gate: boolean;
  /** Whether an approval request pauses for a person, and whether one signs off every pass. Otherwise it fails the round. */
  person: 'asked' | 'signs off' | null;
  /** Null where a round that fails is the end. */
  fixes: Fixes | null;
  /** Whether a void round is played again. Otherwise it is the end. */
  repeatsVoid: boolean;
  /** Whether a writer drafts PRD.md after success. */
  prd: boolean;
  /** One folder under `runs/` at the end, a folder under `tasks/` for each round, or nothing. */
  record: 'run' | 'attempts' | null;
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
  review: 'informed',
  gate: false,
  person: 'asked',
  fixes: null,
  repeatsVoid: false,
  prd: false,
  record: 'attempts',
};

/** The most that each command does. Its flags, the specification's profile and the config then narrow it. */
export const PRESETS = {
  run: {
    ...review,
    develop: true,
    review: 'blind',
    gate: true,
    fixes: { limit: LOOP_FIXES, ofAnything: true, needProgress: true },
    repeatsVoid: true,
    prd: true,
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

/** What users call a round under this plan. */
export function roundWord({ record }: Plan): 'Attempt' | 'Iteration' {
  return record === 'attempts' ? 'Attempt' : 'Iteration';
}
