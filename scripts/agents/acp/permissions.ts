import { join, resolve } from 'node:path';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { resolveLinks } from '../../store/resolve-links.ts';
import { isInside } from '../../workspace/root.ts';
import { accessOf } from '../agent-cli.ts';
import type { Launch } from '../launcher.ts';

/** Whether the role may make a tool call that its agent asks about. */
export function isAllowed({ kind, locations }: ToolCallUpdate, launch: Launch): boolean {
  const { cwd, staging } = launch;
  const access = accessOf(launch);
  const paths = (locations ?? []).map(({ path }) => resolve(cwd, path));
  // In another mode the agent may stop asking.
  if (access === 'none' || kind === 'switch_mode') return false;
  if (kind === 'read' || kind === 'search') return areWithin(paths, [cwd, staging]);
  if (kind === 'execute') return access !== 'read';
  if (kind !== 'edit' && kind !== 'delete' && kind !== 'move') return access === 'edit';
  if (access === 'edit') return areWithin(paths, [cwd, staging]);
  return access === 'probe' && paths.length > 0 && areWithin(paths, [join(cwd, '.probes')]);
}

function areWithin(paths: string[], folders: string[]): boolean {
  return paths.every((path) => folders.some((folder) => isInside(resolveLinks(folder), resolveLinks(path))));
}
