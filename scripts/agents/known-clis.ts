import type { AgentCli, AgentCliName } from './agent-cli.ts';
import { claude } from './clis/claude.ts';
import { codex } from './clis/codex.ts';
import { opencode } from './clis/opencode.ts';

/** In the order in which the default agent is looked for. `npm run types` copies the names to the config's schema. */
export const AGENT_CLIS: Record<AgentCliName, AgentCli> = { codex, claude, opencode };

export const AGENT_CLI_NAMES = Object.keys(AGENT_CLIS) as AgentCliName[];

/** Short names for agents that speak the Agent Client Protocol. None is a default, since less is enforced on them. */
export const ACP_AGENTS = { gemini: { acp: ['gemini', '--acp'] } };
