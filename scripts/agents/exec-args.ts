import { CONFIG_FILE } from '../record-paths.ts';
import type { HostName } from './host.ts';
import { HOSTS } from './known-hosts.ts';

/** Why `args`, the config's value at `key`, may not be passed on, or null. What is not known to be safe is refused. */
export function refuseExecArgs(name: HostName, args: string[], key: string): string | null {
  const { safeArguments } = HOSTS[name];
  const refused = firstUnsafe(args, safeArguments);
  if (refused === null) return null;
  return `${key} in ${CONFIG_FILE} has ${JSON.stringify(refused)}, which could undo the role's boundaries. Remove it. For ${name}, exec_args takes ${Object.keys(safeArguments).join(', ')}, with the values that docs/hosts.md lists.`;
}

function firstUnsafe([first, ...rest]: string[], safe: Record<string, RegExp | null>): string | null {
  if (first === undefined) return null;
  const [, flag = first, attached] = first.match(/^(--[^=]+)=(.*)$/s) ?? [];
  const values = Object.hasOwn(safe, flag) ? safe[flag] : undefined;
  if (values === null && attached === undefined) return firstUnsafe(rest, safe);
  if (!values) return first;
  const value = attached ?? rest.shift() ?? '';
  return values.test(value) && !value.startsWith('-') ? firstUnsafe(rest, safe) : `${flag} ${value}`.trim();
}
