import type { FileChange, GuardReport } from '../../workflow/facts.ts';
import type { CheckRun, CheckRunner } from '../check-runs.ts';
import type { ScratchCheckout } from '../scratch-checkout.ts';
import type { TestChange } from '../test-changes.ts';

export type Guarded = Omit<GuardReport, 'setupProblem'>;

export interface Change {
  scratch: ScratchCheckout;
  changes: FileChange[];
}

/** A change whose checks are all green. */
export interface GreenChange extends Change {
  tests: TestChange[];
  runner: CheckRunner;
  onCandidate: CheckRun[];
}

/** `earlier` is what the guards before this one established. */
export type Guard<Input> = (input: Input, earlier: Guarded) => Promise<Partial<Guarded>>;
