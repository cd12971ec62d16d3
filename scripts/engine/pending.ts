import { redact } from '../evidence/redact.ts';
import { isWorker } from '../workflow/assignment.ts';
import type { HostAbilities } from '../workflow/start.ts';
import type { Step, StepKind } from '../workflow/steps.ts';

const LEADS_TO_RETRY: StepKind[] = ['prepare', 'accept'];
const LEADS_TO_CALL: StepKind[] = [...LEADS_TO_RETRY, 'check', 'writes', 'warmGate', 'hunks', 'verdict', 'snapshot'];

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
 * The calls that a host is to have under way now: all of them if it works in parallel, and else one. None is handed out
 * while the controller is about to have another ready, since a host may hear nothing more until its subagents end.
 */
export function nextDelegations(steps: Step[], host: HostAbilities | null, canWait = true): Step<'launch'>[] {
  const leadsToCall = host?.parallel && canWait ? LEADS_TO_CALL : LEADS_TO_RETRY;
  const pending = pendingDelegations(steps);
  // A developer has no company, however long the starting tree's checks take.
  if (!pending.some(({ input }) => isWorker(input)) && steps.some(({ kind }) => leadsToCall.includes(kind))) return [];
  if (host?.parallel) return pending;
  // A format-only retry goes to the subagent that gave the last reply.
  return pending.toSorted((a, b) => Number(b.input.retry !== null) - Number(a.input.retry !== null)).slice(0, 1);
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
      return { label: `check${step.input.on === 'base' ? ' on the base' : ''}: ${redact(step.input.command)}` };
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
