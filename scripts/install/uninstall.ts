import { lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { AgentCliName } from '../agents/agent-cli.ts';
import type { InstallAction } from './install.ts';
import { listItems } from './items.ts';
import type { InstallScope } from './places.ts';

/** Removes what `install` wrote, and keeps whatever a person wrote or edited. */
export function uninstall(clis: readonly AgentCliName[], scope: InstallScope): InstallAction[] {
  const present = listItems(clis, scope).filter(({ installed }) => installed.state !== 'absent');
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
