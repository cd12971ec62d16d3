import { CONFIG_FILE } from '../record-paths.ts';
import type { AgentChoice } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import { findProgram } from '../workspace/find-program.ts';
import { cliLauncher } from './cli-launcher.ts';
import { commandLauncher } from './command-launcher.ts';
import { ACP_AGENTS, AGENT_CLI_NAMES } from './known-clis.ts';
import type { Agent, Launcher } from './launcher.ts';

/** Returns the configured agent or, if the config names none, the first agent CLI that is installed. */
export function chooseAgent(configured: AgentChoice | undefined): Agent {
  const agent = configured ?? AGENT_CLI_NAMES.find(findProgram);
  if (agent) return agent === 'gemini' ? ACP_AGENTS[agent] : agent;
  throw new UsageError(
    `No agent to launch: none of ${AGENT_CLI_NAMES.join(', ')} is on PATH. Install one, set "agent": {"command": [...]} in ${CONFIG_FILE}, or drive the run from a host with \`veriloop start\`.`,
  );
}

export function launcherFor(agent: Agent): Launcher {
  if (typeof agent === 'string') return cliLauncher(agent);
  const { acp, command = [] } = agent;
  if (!acp) return commandLauncher(command);
  return async (launch) => (await import('./acp/acp-launcher.ts')).launchAcp(acp, launch);
}

export function programOf(agent: Agent): string {
  return typeof agent === 'string' ? agent : ((agent.acp ?? agent.command)?.[0] ?? '');
}
