import { type RoleSettings, roleSettings } from '../agents/settings.ts';
import type { RunStart, Settings } from '../workflow/events.ts';
import type { Role } from '../workflow/role.ts';

export type Casting = RoleSettings & { role: Role; byHost: boolean };

export type Production = Settings & { start: Pick<RunStart, 'review' | 'prd' | 'develop' | 'stage'> };

/** Who plays a role. In a host-driven run that is the host, unless the role has an agent of its own. */
export function cast({ config, host, start }: Production, role: Role, first = false): Casting {
  const settings = roleSettings(config, role, { name: start.review.reviewer, first });
  return { ...settings, role, byHost: host !== null && settings.agent === null };
}

/** Every part that this run may need. */
export function castAll(production: Production): Casting[] {
  return rolesOf(production.start).flatMap((role) => [
    cast(production, role),
    ...(role === 'reviewer' ? [cast(production, role, true)] : []),
  ]);
}

function rolesOf({ develop, prd, stage, review }: Production['start']): Role[] {
  const needs: Record<Role, boolean> = {
    developer: develop,
    fixer: stage?.mode !== 'review',
    reviewer: !stage || (stage.mode !== 'fix' && Boolean(review.stages?.includes('review'))),
    gate: !stage,
    writer: prd,
  };
  return (Object.keys(needs) as Role[]).filter((role) => needs[role]);
}
