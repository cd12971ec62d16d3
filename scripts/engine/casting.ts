import type { Role } from '../agents/launcher.ts';
import { type RoleSettings, roleSettings } from '../agents/settings.ts';
import type { RunStart, Settings } from '../workflow/events.ts';

export type Casting = RoleSettings & { role: Role; byHost: boolean };

export type Production = Settings & { start: Pick<RunStart, 'review' | 'prd' | 'develop'> };

/** Who plays a role. In a host-driven run that is the host, unless the role has an agent of its own. */
export function cast({ config, host, start }: Production, role: Role, first = false): Casting {
  const settings = roleSettings(config, role, { name: start.review.reviewer, first });
  return { ...settings, role, byHost: host !== null && settings.agent === null };
}

/** Every part that this run may need. */
export function castAll(production: Production): Casting[] {
  const { develop, prd } = production.start;
  const roles: Role[] = [
    ...(develop ? ['developer' as const] : []),
    'fixer',
    'reviewer',
    'gate',
    ...(prd ? ['writer' as const] : []),
  ];
  return [...roles.map((role) => cast(production, role)), cast(production, 'reviewer', true)];
}
