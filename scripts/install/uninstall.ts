import { lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { HostName } from '../agents/host.ts';
import type { InstallAction } from './install.ts';
import { listItems } from './items.ts';
import type { InstallScope } from './places.ts';

/** Removes what `install` wrote, and keeps whatever a person wrote or edited. */
export function uninstall(hosts: readonly HostName[], scope: InstallScope): InstallAction[] {
  const present = listItems(hosts, scope).filter(({ installed }) => installed.state !== 'absent');
  return present.map(({ path, installed }) => {
    if (installed.state !== 'intact') return { path, action: 'kept' };
    rmSync(path, { recursive: true });
    removeIfEmpty(dirname(path));
    removeIfEmpty(dirname(dirname(path)));
    return { path, action: 'removed' };
  });
}

function removeIfEmpty(folder: string): void {
  if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}
