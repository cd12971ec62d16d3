import { refuseExecArgs } from '../agents/exec-args.ts';
import { chooseAgent, programOf } from '../agents/launchers.ts';
import { notInstalled } from '../agents/remedies.ts';
import { type ReviewerChoice, type RoleSettings, roleSettings, settingLayers } from '../agents/settings.ts';
import { UsageError } from '../usage-error.ts';
import type { Role } from '../workflow/assignment.ts';
import type { RunStart, Settings } from '../workflow/start.ts';
import { findProgram } from '../workspace/find-program.ts';

/** How a role is launched in this run. */
export type ResolvedRole = RoleSettings & { role: Role; reviewer: ReviewerChoice; byHost: boolean };

export type RunConfig = Settings & { start: Pick<RunStart, 'review' | 'plan' | 'fixRequest'> };

/** In a host-driven run the host launches a role, unless that has an agent of its own. */
export function resolveRole(
  { config, host, start }: RunConfig,
  role: Role,
  { seat = 0, first = false } = {},
): ResolvedRole {
  const reviewer = { name: start.review.reviewers[seat]?.name ?? null, first };
  const settings = roleSettings(config, role, reviewer);
  return { ...settings, role, reviewer, byHost: host !== null && settings.agent === null };
}

/** Every role that the plan may need. */
export function resolveRoles(runConfig: RunConfig): ResolvedRole[] {
  const { plan, fixRequest } = runConfig.start;
  const needs: Record<Role, unknown> = {
    developer: plan.develop,
    fixer: plan.fixes ?? fixRequest,
    reviewer: plan.review,
    gate: plan.gate,
    writer: plan.prd,
  };
  const roles = (Object.keys(needs) as Role[]).filter((role) => needs[role]);
  const seats = runConfig.start.review.reviewers.flatMap((_, seat) => [
    { seat, first: false },
    { seat, first: true },
  ]);
  return roles.flatMap((role) =>
    (role === 'reviewer' ? seats : [{}]).map((choice) => resolveRole(runConfig, role, choice)),
  );
}

/** Refuses, before a run starts, a config whose agents could never be launched. */
export function requireAgents(runConfig: RunConfig): void {
  for (const resolved of resolveRoles(runConfig)) {
    const obstacle = resolved.byHost ? null : findObstacle(runConfig, resolved);
    if (obstacle) throw new UsageError(obstacle);
  }
}

/** Why this role's agent CLI cannot be launched, or null. */
export function findObstacle({ config }: RunConfig, { role, reviewer, agent, execArgs }: ResolvedRole): string | null {
  const chosen = chooseAgent(agent ?? config.agent);
  const program = programOf(chosen);
  const missing = program.includes('/') || findProgram(program) ? null : notInstalled(program);
  if (typeof chosen !== 'string') return chosen.acp ? missing : null;
  const layers = settingLayers(config, role, reviewer);
  const key = layers.find(({ values }) => values.exec_args === execArgs)?.key;
  return refuseExecArgs(chosen, execArgs, `${key}.exec_args`) ?? missing;
}
