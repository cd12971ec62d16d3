import type { FileChange } from '../../workspace/trees.ts';
import type { GuardReport } from '../facts.ts';
import type { Lab } from '../lab.ts';
import type { TestChange } from '../test-changes.ts';
import type { Trial, Trials } from '../trials.ts';

export type Guarded = Omit<GuardReport, 'setupProblem'>;

export interface Change {
  lab: Lab;
  changes: FileChange[];
}

/** A change whose checks are all green, in the worktree and in the lab. */
export interface GreenChange extends Change {
  tests: TestChange[];
  trials: Trials;
  onCandidate: Trial[];
}

/** `earlier` is what the guards before this one established. */
export type Guard<Input> = (input: Input, earlier: Guarded) => Promise<Partial<Guarded>>;
