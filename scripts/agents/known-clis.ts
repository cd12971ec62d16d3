import type { AgentCli, AgentCliName } from './agent-cli.ts';
import { claude } from './clis/claude.ts';
import { codex } from './clis/codex.ts';
import { opencode } from './clis/opencode.ts';

/** In the order in which the default agent is looked for. `npm run types` copies the names to the config's schema. */
export const AGENT_CLIS: Record<AgentCliName, AgentCli> = { codex, claude, opencode };

export const AGENT_CLI_NAMES = Object.keys(AGENT_CLIS) as AgentCliName[];
