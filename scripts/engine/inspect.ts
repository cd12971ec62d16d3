import { chooseAgent } from '../agents/launchers.ts';
import type { Pause, Steps } from '../workflow/steps.ts';
import { unreproducible } from '../workspace/limits.ts';
import { type Casting, castAll, type Production } from './casting.ts';
import type { Context } from './context.ts';

/** Refuses, before a run starts, a config whose agents could never be launched. */
export function requireAgents(production: Production): void {
  for (const { byHost, agent } of castAll(production)) {
    if (!byHost) chooseAgent(agent ?? production.config.agent);
  }
}

export async function inspectAgents(context: Context): Promise<Steps['inspect']['outcome']> {
  const parts = castAll(context);
  const pinned = context.host?.modelOverrides ? undefined : parts.find(({ byHost, model }) => byHost && model !== null);
  return {
    pause: pinned ? overridePause(pinned) : null,
    hostJudges: parts.some(({ role, byHost }) => byHost && (role === 'reviewer' || role === 'gate')),
    notes: await unreproducible(context.repository, context.start.snapshot.tree),
  };
}

function overridePause({ role, model }: Casting): Pause {
  return {
    reason: 'setup',
    message: `The config gives the ${role} the model ${model}, but the host has not declared --model-overrides, and no other model is substituted. Start again with that flag if the host can, or set the role to "inherit".`,
    keys: ['roles', 'reviewers'],
  };
}
