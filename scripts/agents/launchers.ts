import { CONFIG_FILE } from '../record-paths.ts';
import type { AgentChoice } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import { commandLauncher } from './command.ts';
import { findProgram } from './find-program.ts';
import { hostLauncher } from './host-launcher.ts';
import { HOST_NAMES } from './known-hosts.ts';
import type { Launcher } from './launcher.ts';

/** The agent to launch where the config's choice is `configured`. Without one, it is the first that is installed. */
export function chooseAgent(configured: AgentChoice | undefined): AgentChoice {
  const agent = configured ?? HOST_NAMES.find(findProgram);
  if (agent) return agent;
  throw new UsageError(
    `No agent to launch: none of ${HOST_NAMES.join(', ')} is on PATH. Install one, set "agent": {"command": [...]} in ${CONFIG_FILE}, or drive the run from a host with \`veriloop start\`.`,
  );
}

export function launcherFor(agent: AgentChoice): Launcher {
  return typeof agent === 'string' ? hostLauncher(agent) : commandLauncher(agent.command);
}
