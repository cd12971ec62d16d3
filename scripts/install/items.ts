import { basename, join } from 'node:path';
import type { HostName } from '../agents/host.ts';
import { HOST_NAMES } from '../agents/known-hosts.ts';
import { resolveLinks } from '../store/resolve-links.ts';
import type { Files } from '../workspace/folder.ts';
import { REVIEWER_AGENT_TEXT, skillFiles } from './contents.ts';
import { hostFolder, type InstallScope, REVIEWER_AGENT, SKILLS } from './places.ts';
import { type Installed, readInstalled } from './stamp.ts';

/** A skill's folder or an agent's file. */
export interface Item {
  path: string;
  installed: Installed;
  /** The file with the front matter. */
  main: string;
  files(): Files;
}

/** What an install consists of. Where links make two hosts share a skill, it is listed once. */
export function listItems(hosts: readonly HostName[], scope: InstallScope): Item[] {
  const wanted = hosts.flatMap((host) => itemsOf(host, scope));
  const all = HOST_NAMES.flatMap((host) => itemsOf(host, scope));
  const places = new Set(wanted.map(({ path }) => resolveLinks(path)));
  return all.filter(({ path }) => places.delete(resolveLinks(path)));
}

function itemsOf(host: HostName, scope: InstallScope): Item[] {
  const folder = hostFolder(host, scope);
  const agent = join(folder, 'agents', `${REVIEWER_AGENT}.md`);
  const skills = SKILLS.map((skill) =>
    itemAt(join(folder, 'skills', skill), 'SKILL.md', () => skillFiles(skill, host, scope)),
  );
  if (host !== 'claude') return skills;
  return [...skills, itemAt(agent, basename(agent), () => ({ [basename(agent)]: REVIEWER_AGENT_TEXT }))];
}

function itemAt(path: string, main: string, files: () => Files): Item {
  return { path, installed: readInstalled(path), main, files };
}
