import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Files, readFolder } from '../bundle/folder.ts';
import { packPath } from '../pack.ts';
import { shellWord } from '../wording.ts';
import { type HostName, hostFolder, REVIEWER_AGENT, type Scope, type Skill } from './places.ts';

const LAUNCHER = 'veriloop/cli';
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
export function skillFiles(skill: Skill, host: HostName, scope: Scope): Files {
  const files = readFolder(packPath(`skills/${skill}`));
  return {
    ...files,
    'SKILL.md': adapt(String(files['SKILL.md']), commandFor(host, scope), notesFor(skill, host, scope)),
    ...(skill === 'veriloop' && controllerFiles()),
  };
}

/** A project's skills may be committed and cloned, so they name no path of this machine. */
function commandFor(host: HostName, scope: Scope): string {
  if (scope === null) return `node ${shellWord(join(hostFolder(host, scope), 'skills', LAUNCHER))}`;
  // Claude Code fills its variable in, and would ask for permission before every command that holds a `$(...)`.
  if (host === 'claude') return `node "\${CLAUDE_SKILL_DIR}/../${LAUNCHER}"`;
  return `node "$(git rev-parse --show-toplevel)/.agents/skills/${LAUNCHER}"`;
}

function notesFor(skill: Skill, host: HostName, scope: Scope): string[] {
  if (host !== 'claude') return [];
  return [
    // OpenCode reads Claude Code's skills too, and leaves the variable as it is.
    ...(scope === null ? [] : ["A variable there is this skill's folder."]),
    ...(SKILLS_WITH_REVIEWER.includes(skill) ? [`Give a reviewer's step to the ${REVIEWER_AGENT} agent, if any.`] : []),
  ];
}

function adapt(text: string, command: string, notes: string[]): string {
  const preface = [`In printed commands, \`veriloop\` stands for \`${command}\`.`, ...notes].join(' ');
  return text.replaceAll('`veriloop ', () => `\`${command} `).replace(/^# .*/m, (title) => `${title}\n\n${preface}`);
}

/** Two files with no extension: nothing for a linter, a test runner, a search or a host's scan for skills to find. */
function controllerFiles(): Files {
  const texts = Object.fromEntries(Object.entries(readFolder(packPath(''))).map(([path, bytes]) => [path, `${bytes}`]));
  return { cli: `${texts['scripts/launcher.js']}`, controller: gzipSync(JSON.stringify(texts)) };
}
