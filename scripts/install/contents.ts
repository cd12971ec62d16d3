import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { AgentCliName } from '../agents/agent-cli.ts';
import { packPath } from '../pack.ts';
import { shellWord } from '../wording.ts';
import { type Files, readFolder } from '../workspace/folder.ts';
import { type InstallScope, installFolder, REVIEWER_AGENT, type Skill } from './places.ts';

const SKILLS_WITH_REVIEWER: Skill[] = ['veriloop', 'run-review-loop'];

export const REVIEWER_AGENT_TEXT = `---
name: ${REVIEWER_AGENT}
description: The read-only reviewer of a Veriloop run. Use only for a step whose role is reviewer.
tools: Read, Grep, Glob
omitClaudeMd: true
---

Read the brief that you are given and follow it. You cannot write files, so give the whole reply as your final message.
`;

/** A skill as it is installed. The veriloop skill carries the controller for all four. */
export function skillFiles(skill: Skill, cli: AgentCliName, scope: InstallScope): Files {
  const files = readFolder(packPath(`skills/${skill}`));
  return {
    ...files,
    'SKILL.md': adapt(String(files['SKILL.md']), commandFor(cli, scope), notesFor(skill, cli)),
    ...(skill === 'veriloop' && controllerFiles()),
  };
}

/**
 * A project's skills may be committed and cloned, so they name no path of this machine. Nor do they use one agent
 * CLI's variables: OpenCode reads both folders, and delivers either copy.
 */
export function commandFor(cli: AgentCliName, scope: InstallScope): string {
  const launcher = join(installFolder(cli, scope), 'skills/veriloop/cli');
  if (scope === null) return `node ${shellWord(launcher)}`;
  return `node "$(git rev-parse --show-toplevel)/${relative(scope, launcher)}"`;
}

function notesFor(skill: Skill, cli: AgentCliName): string[] {
  // Codex hands a command back to the model after ten seconds, finished or not.
  if (cli !== 'claude') return ['Wait for each command to exit; it may be running checks.'];
  return SKILLS_WITH_REVIEWER.includes(skill)
    ? [`Give a reviewer's step to the ${REVIEWER_AGENT} agent, if you have it.`]
    : [];
}

function adapt(text: string, command: string, notes: string[]): string {
  const preface = [`In printed commands, \`veriloop\` stands for \`${command}\`.`, ...notes].join(' ');
  return text.replaceAll('`veriloop ', () => `\`${command} `).replace(/^# .*/m, (title) => `${title}\n\n${preface}`);
}

/** The controller as two files with no extension, so that linters, test runners and scans for skills pass over it. */
function controllerFiles(): Files {
  // V8's code caches belong to this machine.
  const files = Object.entries(readFolder(packPath(''))).filter(([path]) => !/\.v8\d*$/.test(path));
  const texts = Object.fromEntries(files.map(([path, bytes]) => [path, `${bytes}`]));
  return { cli: `${texts['scripts/launcher.js']}`, controller: gzipSync(JSON.stringify(texts)) };
}
