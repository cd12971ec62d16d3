import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentCliName } from '../agents/agent-cli.ts';
import { AGENT_CLIS } from '../agents/known-clis.ts';
import { resolveLinks } from '../store/resolve-links.ts';

export const SKILLS = ['veriloop', 'run-review-loop', 'apply-review-findings', 'draft-spec'] as const;
export const REVIEWER_AGENT = 'veriloop-reviewer';

export type Skill = (typeof SKILLS)[number];

/** A project's root, or null for the user's own folders. */
export type InstallScope = string | null;

/** The folder that `install` writes for an agent CLI. Codex and OpenCode share one. */
export function installFolder(cli: AgentCliName, scope: InstallScope): string {
  return AGENT_CLIS[cli].skillFolders(scope)[0];
}

/** The distinct copies of a skill that an agent CLI finds, as real paths. */
export function findCopies(cli: AgentCliName, skill: Skill, root: string | null): string[] {
  const found = searchedPaths(cli, skill, root).filter((path) => existsSync(join(path, 'SKILL.md')));
  return [...new Set(found.map(resolveLinks))];
}

/** Every place where an agent CLI would find a skill, for the user and for the project if there is one. */
function searchedPaths(cli: AgentCliName, skill: Skill, root: string | null): string[] {
  const folders = [null, ...(root === null ? [] : [root])].flatMap((scope) => AGENT_CLIS[cli].skillFolders(scope));
  return folders.map((folder) => join(folder, 'skills', skill));
}
