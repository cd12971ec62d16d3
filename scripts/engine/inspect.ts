import { billingNotes } from '../agents/billing.ts';
import { refuseExecArgs } from '../agents/exec-args.ts';
import { findProgram } from '../agents/find-program.ts';
import { chooseAgent } from '../agents/launchers.ts';
import { notInstalled } from '../agents/remedies.ts';
import { settingLayers } from '../agents/settings.ts';
import { UsageError } from '../usage-error.ts';
import { isJudge } from '../workflow/role.ts';
import type { Pause, Steps } from '../workflow/steps.ts';
import { unreproducible } from '../workspace/limits.ts';
import { type Casting, castAll, type Production } from './casting.ts';
import type { Context } from './context.ts';

/** Refuses, before a run starts, a config whose agents could never be launched. */
export function requireAgents(production: Production): void {
  for (const part of castAll(production)) {
    const obstacle = part.byHost ? null : findObstacle(production, part);
    if (obstacle) throw new UsageError(obstacle);
  }
}

/** Why this part's agent CLI cannot be launched, or null. */
export function findObstacle({ config, start }: Production, { role, agent, execArgs }: Casting): string | null {
  const name = chooseAgent(agent ?? config.agent);
  if (typeof name !== 'string') return null;
  const layers = settingLayers(config, role, { name: start.review.reviewer, first: true });
  const key = layers.find(({ values }) => values.exec_args === execArgs)?.key;
  return refuseExecArgs(name, execArgs, `${key}.exec_args`) ?? (findProgram(name) ? null : notInstalled(name));
}

export async function inspectAgents(context: Context): Promise<Steps['inspect']['outcome']> {
  const parts = castAll(context);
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

function overridePause({ role, model }: Casting): Pause {
  return {
    reason: 'setup',
    message: `The config gives the ${role} the model ${model}, but the host has not declared --model-overrides, and no other model is substituted. Start again with that flag if the host can, or set the role to "inherit".`,
    keys: ['roles', 'reviewers'],
  };
}
