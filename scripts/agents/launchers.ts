import type { AgentChoice } from '../schema/types.ts';
import { UsageError } from '../usage-error.ts';
import { commandLauncher } from './command.ts';
import type { Launcher } from './launcher.ts';

/** The agent to launch where the config's choice is `configured`. */
export function chooseAgent(configured: AgentChoice | undefined): AgentChoice {
  if (typeof configured === 'object') return configured;
  throw new UsageError(
    'No agent to launch. Set "agent": {"command": [...]} in .agent-review/config.json, or drive the run from a host with `veriloop start`.',
  );
}

export function launcherFor(agent: AgentChoice): Launcher {
  return commandLauncher((chooseAgent(agent) as { command: string[] }).command);
}
