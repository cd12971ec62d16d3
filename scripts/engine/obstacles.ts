import { refuseExecArgs } from '../agents/exec-args.ts';
import { findProgram } from '../agents/find-program.ts';
import { chooseAgent } from '../agents/launchers.ts';
import { notInstalled } from '../agents/remedies.ts';
import { settingLayers } from '../agents/settings.ts';
import { UsageError } from '../usage-error.ts';
import { type Casting, castAll, type Production } from './casting.ts';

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
