import { join } from 'node:path';
import type { HostName } from '../agents/host.ts';
import { HOSTS } from '../agents/known-hosts.ts';

export const SKILLS = ['veriloop', 'run-review-loop', 'apply-review-findings', 'draft-spec'] as const;
export const REVIEWER_AGENT = 'veriloop-reviewer';

export type Skill = (typeof SKILLS)[number];

/** A project's root, or null for the user's own folders. */
export type InstallScope = string | null;

/** The folder that `install` writes for a host. Codex and OpenCode share one. */
export function hostFolder(host: HostName, scope: InstallScope): string {
  return HOSTS[host].skillFolders(scope)[0];
}

/** Every place where a host would find a skill, for the user and for the project if there is one. */
export function searchedPaths(host: HostName, skill: Skill, root: string | null): string[] {
  const folders = [null, ...(root === null ? [] : [root])].flatMap((scope) => HOSTS[host].skillFolders(scope));
  return folders.map((folder) => join(folder, 'skills', skill));
}
