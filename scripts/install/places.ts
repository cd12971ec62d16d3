import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { HostName } from '../agents/host.ts';

export const SKILLS = ['veriloop', 'run-review-loop', 'apply-review-findings', 'draft-spec'] as const;
export const REVIEWER_AGENT = 'veriloop-reviewer';

export type Skill = (typeof SKILLS)[number];

/** A project's root, or null for the user's own folders. */
export type InstallScope = string | null;

/** The folder that `install` writes for a host. Codex and OpenCode share one. */
export function hostFolder(host: HostName, scope: InstallScope): string {
  if (host !== 'claude') return join(scope ?? homedir(), '.agents');
  return scope === null ? userFolder('CLAUDE_CONFIG_DIR', '.claude') : join(scope, '.claude');
}

/** Every place where a host would find a skill, for the user and for the project if there is one. */
export function searchedPaths(host: HostName, skill: Skill, root: string | null): string[] {
  const folders = [null, ...(root === null ? [] : [root])].flatMap((scope) => [
    hostFolder(host, scope),
    ...furtherFolders(host, scope),
  ]);
  return folders.map((folder) => join(folder, 'skills', skill));
}

function furtherFolders(host: HostName, scope: InstallScope): string[] {
  if (host === 'claude') return [];
  if (host === 'codex') return [scope === null ? userFolder('CODEX_HOME', '.codex') : join(scope, '.codex')];
  return [
    join(scope ?? homedir(), '.claude'),
    scope === null ? join(userFolder('XDG_CONFIG_HOME', '.config'), 'opencode') : join(scope, '.opencode'),
  ];
}

function userFolder(variable: string, usual: string): string {
  return resolve(process.env[variable] || join(homedir(), usual));
}
