import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { AgentCliName } from '../agents/agent-cli.ts';
import { userFolder } from '../agents/skill-folders.ts';
import { parseJsonText } from '../store/documents.ts';
import { resolveLinks } from '../store/resolve-links.ts';
import { UsageError } from '../usage-error.ts';
import { commandFor } from './contents.ts';
import { type InstallAction, removeIfEmpty } from './install.ts';
import { type InstallScope, installFolder } from './places.ts';

export const HOOK_TIMEOUT_SECONDS = 1800;
/** The agent CLIs that have a Stop hook, where each keeps it, and the variable that moves the user's folder. */
export const HOOK_PLACES = [
  { cli: 'claude', folder: '.claude', file: 'settings.json', variable: 'CLAUDE_CONFIG_DIR' },
  { cli: 'codex', folder: '.codex', file: 'hooks.json', variable: 'CODEX_HOME' },
] as const;
const OWN_COMMAND = /skills\/veriloop\/cli['"]? hook\b/;
/** All of a command that `install` wrote, wherever the skills then lay. */
const STOCK_COMMAND = /^node ("[^"]*"|(?:'[^']*'|\\'|[^\s'"])+) hook( \|\| exit 1)?$/;

type Group = { hooks: { command?: string }[] };
type Settings = { hooks?: { Stop?: Group[] } };

/** An edit that is known to be possible, so that a bad file stops the command before it has written anything. */
export type HookEdit = () => InstallAction;

/** Adds the Stop hook beside those that are there. */
export function planHooks(clis: readonly AgentCliName[], scope: InstallScope): HookEdit[] {
  const places = HOOK_PLACES.filter(({ cli }) => clis.includes(cli));
  if (places.length === 0) throw new UsageError('Only Claude Code and Codex have a Stop hook. Name one with --host.');
  return places.map((place) => {
    const path = pathOf(place, scope);
    const text = readIfPresent(path);
    const settings = parseSettings(text, path);
    // Exit 2 would send the agent back, and Codex obeys that without end.
    const command = `${commandFor(place.cli, scope)} hook || exit 1`;
    const groups = settings.hooks?.Stop ?? [];
    const own = groups.flatMap(({ hooks }) => hooks).filter(isOwn);
    if (own.some((hook) => !isStock(hook))) return () => ({ path, action: 'kept' });
    // Its other fields may be the user's choice.
    if (own.some((hook) => hook.command === command)) return () => ({ path, action: 'unchanged' });
    const added = { hooks: [{ type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS }] };
    return () => {
      write(path, text, withStopHooks(settings, [...withoutStock(groups), added]));
      return { path, action: own.length > 0 ? 'updated' : 'installed' };
    };
  });
}

/** Takes out each unedited hook that runs the controller which was installed for one of `clis`. */
export function planHookRemoval(clis: readonly AgentCliName[], scope: InstallScope): HookEdit[] {
  const skillOf = (cli: AgentCliName): string => resolveLinks(join(installFolder(cli, scope), 'skills/veriloop'));
  return HOOK_PLACES.filter(({ cli }) => clis.map(skillOf).includes(skillOf(cli))).flatMap((place) => {
    const path = pathOf(place, scope);
    const text = readIfPresent(path);
    if (!OWN_COMMAND.test(text.replaceAll('\\', ''))) return [];
    const settings = parseSettings(text, path);
    const groups = settings.hooks?.Stop ?? [];
    const own = groups.flatMap(({ hooks }) => hooks).filter(isOwn);
    return (): InstallAction => {
      if (own.some(isStock)) write(path, text, withStopHooks(settings, withoutStock(groups)));
      return { path, action: own.every(isStock) ? 'removed' : 'kept' };
    };
  });
}

function pathOf({ folder, file, variable }: (typeof HOOK_PLACES)[number], scope: InstallScope): string {
  return join(scope === null ? userFolder(variable, folder) : join(scope, folder), file);
}

function readIfPresent(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

function parseSettings(text: string, path: string): Settings {
  const parsed = parseJsonText(text.trim() === '' ? '{}' : text);
  if ('fault' in parsed) throw new UsageError(`${path} ${parsed.fault}\nNothing was changed.`);
  const settings = parsed.document as Settings;
  const groups = isObject(settings) && isObject(settings.hooks ?? {}) && (settings.hooks?.Stop ?? []);
  if (Array.isArray(groups) && groups.every((group) => Array.isArray(group?.hooks))) return settings;
  throw new UsageError(`${path} must have the shape {"hooks": {"Stop": [{"hooks": [...]}]}}. Nothing was changed.`);
}

function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isOwn(hook: { command?: string } | null): boolean {
  return OWN_COMMAND.test(hook?.command ?? '');
}

function isStock(hook: { command?: string }): boolean {
  return isOwn(hook) && STOCK_COMMAND.test(hook.command ?? '');
}

function withoutStock(groups: Group[]): Group[] {
  return groups.flatMap((group) => {
    const hooks = group.hooks.filter((hook) => !isStock(hook));
    return hooks.length === 0 && group.hooks.length > 0 ? [] : { ...group, hooks };
  });
}

function withStopHooks(settings: Settings, groups: Group[]): Settings {
  const hooks = { ...settings.hooks, Stop: groups.length > 0 ? groups : undefined };
  return { ...settings, hooks: Object.values(hooks).some(Boolean) ? hooks : undefined };
}

/** Keeps the file's indentation, line endings and mode, and any link that leads to it. */
function write(path: string, before: string, settings: Settings): void {
  const text = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(before)?.[0] ?? 2)}\n`;
  const target = resolveLinks(path);
  if (text === '{}\n' && target === path) {
    rmSync(path);
    removeIfEmpty(dirname(path));
    return;
  }
  mkdirSync(dirname(target), { recursive: true });
  writeFileAtomic.sync(target, before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}
