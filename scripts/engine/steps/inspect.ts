import { billingNotes } from '../../agents/billing.ts';
import { chooseAgent } from '../../agents/launchers.ts';
import { isJudge } from '../../workflow/assignment.ts';
import type { Pause, Steps } from '../../workflow/steps.ts';
import { unreproducible } from '../../workspace/limits.ts';
import type { Context } from '../context.ts';
import { type ResolvedRole, resolveRoles } from '../role-settings.ts';

export async function inspectAgents(context: Context): Promise<Steps['inspect']['outcome']> {
  const parts = resolveRoles(context);
  const agents = parts.map(({ byHost, agent }) => (byHost ? null : chooseAgent(agent ?? context.config.agent)));
  const pinned = context.host?.modelOverrides ? undefined : parts.find(({ byHost, model }) => byHost && model !== null);
  return {
    pause: pinned ? overridePause(pinned) : null,
    hostJudges: parts.some((part) => part.byHost && isJudge(part)),
    notes: [
      ...billingNotes(agents, context.config),
      ...(await unreproducible(context.repository, context.start.snapshot.tree)),
    ],
  };
}

function overridePause({ role, model }: ResolvedRole): Pause {
  return {
    reason: 'setup',
    message: `The config gives the ${role} the model ${model}, but the host has not declared --model-overrides, and no other model is substituted. Start again with that flag if the host can, or set the role to "inherit".`,
    keys: ['roles', 'reviewers'],
  };
}
