import { basename, join } from 'node:path';
import type { AgentCliName } from '../agents/agent-cli.ts';
import { AGENT_CLI_NAMES } from '../agents/known-clis.ts';
import { resolveLinks } from '../store/resolve-links.ts';
import type { Files } from '../workspace/folder.ts';
import { REVIEWER_AGENT_TEXT, skillFiles } from './contents.ts';
import { type InstallScope, installFolder, REVIEWER_AGENT, SKILLS } from './places.ts';
import { type Installed, readInstalled } from './stamp.ts';

/** A skill's folder or an agent's file. */
export interface Item {
  path: string;
  installed: Installed;
  /** The file with the front matter. */
  main: string;
  files(): Files;
}

/** Lists what `install` writes. A skill that two agent CLIs share through a link is listed once. */
export function listItems(clis: readonly AgentCliName[], scope: InstallScope): Item[] {
  const wanted = clis.flatMap((cli) => itemsOf(cli, scope));
  const all = AGENT_CLI_NAMES.flatMap((cli) => itemsOf(cli, scope));
  const places = new Set(wanted.map(({ path }) => resolveLinks(path)));
  return all.filter(({ path }) => places.delete(resolveLinks(path)));
}

function itemsOf(cli: AgentCliName, scope: InstallScope): Item[] {
  const folder = installFolder(cli, scope);
  const agent = join(folder, 'agents', `${REVIEWER_AGENT}.md`);
  const skills = SKILLS.map((skill) =>
    itemAt(join(folder, 'skills', skill), 'SKILL.md', () => skillFiles(skill, cli, scope)),
  );
  if (cli !== 'claude') return skills;
  return [...skills, itemAt(agent, basename(agent), () => ({ [basename(agent)]: REVIEWER_AGENT_TEXT }))];
}

function itemAt(path: string, main: string, files: () => Files): Item {
  return { path, installed: readInstalled(path), main, files };
}
