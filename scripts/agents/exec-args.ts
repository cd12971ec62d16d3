import { CONFIG_FILE } from '../record-paths.ts';
import type { AgentCliName } from './agent-cli.ts';
import { AGENT_CLIS } from './known-clis.ts';

/** Returns an error if `args`, the config's value at `key`, holds an argument not listed as safe; otherwise null. */
export function refuseExecArgs(name: AgentCliName, args: string[], key: string): string | null {
  const { safeArguments } = AGENT_CLIS[name];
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
