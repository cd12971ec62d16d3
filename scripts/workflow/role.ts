export const ROLE_NAMES = ['developer', 'fixer', 'reviewer', 'gate', 'writer'] as const;

export type Role = (typeof ROLE_NAMES)[number];

/** A worker edits the worktree. Only its session is ever continued; no other is saved, so that no judge can read one. */
export function isWorker({ role }: { role: Role }): boolean {
  return role === 'developer' || role === 'fixer';
}

/** A judge is blind, and new to the run. */
export function isJudge({ role }: { role: Role }): boolean {
  return role === 'reviewer' || role === 'gate';
}
