import { redact } from '../evidence/redact.ts';
import type { Step } from '../workflow/steps.ts';

/** The other steps wait for a host agent or a person. */
export function isForController(step: Step, wait: boolean): boolean {
  if (step.kind === 'pause') return wait && step.input.retryAt !== undefined;
  return step.kind !== 'launch' || !step.input.byHost;
}

export function pendingPause(steps: Step[]): Step<'pause'> | undefined {
  return steps.find((step) => step.kind === 'pause');
}

/** The calls that wait for the host. */
export function pendingDelegations(steps: Step[]): Step<'launch'>[] {
  return steps.filter((step): step is Step<'launch'> => step.kind === 'launch' && step.input.byHost);
}

/**
 * The one call that a host is to make now. A format-only retry goes to the subagent that gave the last reply, so none
 * is handed out while a reply is still being read or a brief written.
 */
export function nextDelegation(steps: Step[]): Step<'launch'> | undefined {
  if (steps.some(({ kind }) => kind === 'accept' || kind === 'prepare')) return undefined;
  const pending = pendingDelegations(steps);
  return pending.find(({ input }) => input.retry) ?? pending[0];
}

/** From a worker's launch until the look that follows it, any edit to the specification or the records counts as its own. */
export function isWorkerWatched(steps: Step[]): boolean {
  return steps.some((step) =>
    step.kind === 'launch' ? step.input.fingerprints !== null : step.kind === 'fingerprint',
  );
}

/** What a step is called in progress lines and timelines. Bookkeeping has no label. */
export function labelOf(step: Step): { label: string | null; model?: string } {
  switch (step.kind) {
    case 'launch': {
      const { role, retry, isRecheck, model } = step.input;
      return {
        label: `${role}${isRecheck ? ' (recheck)' : ''}${retry ? ' (format retry)' : ''}`,
        ...(model && { model }),
      };
    }
    case 'check':
      return { label: `check: ${redact(step.input.command)}` };
    case 'explain':
      return { label: `check in the worktree: ${redact(step.input.ran.command)}` };
    case 'guard':
      return { label: 'guards' };
    case 'probe':
      return { label: "replay of the gate's probes" };
    case 'rerun':
      return { label: 'reproduction of findings' };
    case 'pause':
      return { label: `pause: ${step.input.reason}` };
    default:
      return { label: null };
  }
}
