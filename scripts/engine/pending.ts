import type { Step } from '../workflow/steps.ts';

/** The other steps wait for a host agent or a person. */
export function isForController(step: Step, wait: boolean): boolean {
  if (step.kind === 'pause') return wait && step.input.retryAt !== undefined;
  return step.kind !== 'launch' || !step.input.byHost;
}

export function pendingPause(steps: Step[]): Step<'pause'> | undefined {
  return steps.find((step) => step.kind === 'pause');
}

export function pendingDelegation(steps: Step[]): Step<'launch'> | undefined {
  return steps.find((step): step is Step<'launch'> => step.kind === 'launch' && step.input.byHost);
}

/** From a worker's launch until the look that follows it, any edit to the specification or the records counts as its own. */
export function isWorkerWatched(steps: Step[]): boolean {
  return steps.some((step) =>
    step.kind === 'launch' ? step.input.fingerprints !== null : step.kind === 'fingerprint' && step.input === null,
  );
}
