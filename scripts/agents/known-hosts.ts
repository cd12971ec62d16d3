import type { Host, HostName } from './host.ts';
import { claude } from './hosts/claude.ts';
import { codex } from './hosts/codex.ts';
import { opencode } from './hosts/opencode.ts';

/** In the order in which the default agent is looked for. `npm run types` copies the names to the config's schema. */
export const HOSTS: Record<HostName, Host> = { codex, claude, opencode };

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];
