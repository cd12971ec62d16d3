import type { AgentChoice, Config, RoleConfig } from '../schema/types.ts';
import type { Role } from '../workflow/assignment.ts';
import type { AgentSettings } from './launcher.ts';

const DEFAULT_TIMEOUT_SECS: Record<Role, number> = {
  developer: 3600,
  fixer: 3600,
  reviewer: 1200,
  gate: 1800,
  writer: 1200,
};

/** `agent` is null where the role has none of its own. */
export type RoleSettings = Omit<AgentSettings, 'agent'> & { agent: AgentChoice | null };

/** Which named reviewer applies, and whether this is its first review. */
export interface ReviewerChoice {
  name: string | null;
  first: boolean;
}

export function roleSettings(config: Config, role: Role, reviewer: ReviewerChoice): RoleSettings {
  const merged: RoleConfig = Object.assign({}, ...settingLayers(config, role, reviewer).map(({ values }) => values));
  return {
    agent: merged.agent ?? null,
    model: merged.model === undefined || merged.model === 'inherit' ? null : merged.model,
    effort: merged.effort ?? null,
    timeoutSecs: merged.timeout_secs ?? DEFAULT_TIMEOUT_SECS[role],
    execArgs: merged.exec_args ?? [],
  };
}

/** The config's tables that apply to a role, the weakest first. */
export function settingLayers(
  config: Config,
  role: Role,
  { name, first }: ReviewerChoice,
): { key: string; values: RoleConfig }[] {
  const own = config.roles?.[role] ?? {};
  const layers = [{ key: `roles.${role}`, values: typeof own === 'string' ? { model: own } : own }];
  const named = role === 'reviewer' && name !== null ? config.reviewers?.[name] : undefined;
  if (named) layers.push({ key: `reviewers.${name}`, values: named });
  if (named?.first && first) layers.push({ key: `reviewers.${name}.first`, values: named.first });
  return layers;
}
