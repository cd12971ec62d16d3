import { redact } from '../evidence/redact.ts';
import type { Step } from '../workflow/steps.ts';

/** What a step is called in progress lines and timelines. Bookkeeping has no label. */
export function labelOf(step: Step): { label: string | null; model?: string } {
  switch (step.kind) {
    case 'launch': {
      const { role, retry, model } = step.input;
      return { label: retry ? `${role} (format retry)` : role, ...(model && { model }) };
    }
    case 'check':
      return { label: `check: ${redact(step.input.command)}` };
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
