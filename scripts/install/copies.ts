import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HostName } from '../agents/host.ts';
import { resolveLinks } from '../store/resolve-links.ts';
import { type Skill, searchedPaths } from './places.ts';

/** The distinct copies of a skill that a host finds, as real paths. */
export function findCopies(host: HostName, skill: Skill, root: string | null): string[] {
  const found = searchedPaths(host, skill, root).filter((path) => existsSync(join(path, 'SKILL.md')));
  return [...new Set(found.map(resolveLinks))];
}
