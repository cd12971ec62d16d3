import { UsageError } from '../usage-error.ts';
import type { HostAbilities } from '../workflow/events.ts';

export const RELAX_OPTION = {
  type: 'string',
  requiresArg: true,
  describe: 'Allow reduced independence for this run, and say why',
} as const;

/** How a host agent declares what it can do. */
export const HOST_OPTIONS = {
  'fresh-agents': {
    type: 'boolean',
    default: false,
    describe: 'The host can start subagents with no inherited conversation',
  },
  'model-overrides': { type: 'boolean', default: false, describe: "The host can choose a subagent's model" },
  relax: RELAX_OPTION,
} as const;

export function hostOf({
  freshAgents = false,
  modelOverrides = false,
  relax,
}: Partial<Omit<HostAbilities, 'relax'>> & { relax?: string }): HostAbilities {
  if (relax?.trim() === '') {
    throw new UsageError('--relax needs one reason, which the record of the run keeps.');
  }
  return { freshAgents, modelOverrides, relax: relax ?? null };
}
