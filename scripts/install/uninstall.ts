import { lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { HostName } from '../agents/host.ts';
import type { Change } from './install.ts';
import { listItems } from './items.ts';
import type { Scope } from './places.ts';

/** Removes what `install` wrote, and keeps whatever a person wrote or edited. */
export function uninstall(hosts: readonly HostName[], scope: Scope): Change[] {
  const present = listItems(hosts, scope).filter(({ standing }) => standing.state !== 'absent');
  return present.map(({ path, standing }) => {
    if (standing.state !== 'intact') return { path, action: 'kept' };
    rmSync(path, { recursive: true });
    removeIfEmpty(dirname(path));
    removeIfEmpty(dirname(dirname(path)));
    return { path, action: 'removed' };
  });
}

function removeIfEmpty(folder: string): void {
  if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}
