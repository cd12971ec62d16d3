import { stripVTControlCharacters } from 'node:util';
import { CONFIG_FILE } from '../record-paths.ts';
import type { AgentCliName, SetupFault } from './agent-cli.ts';
import { inspectCli } from './inspect-cli.ts';
import type { Launch } from './launcher.ts';
import { SANDBOX_REMEDY } from './sandbox-failure.ts';

const QUOTED_CHARACTERS = 400;

export function notInstalled(name: string): string {
  return `The agent ${name} is not on PATH. Install it, or choose another "agent" in ${CONFIG_FILE}.`;
}

/** The message of a `setup` pause: the cause, the CLI's own error text and the remedy. */
export function describeFault(
  { name, login }: { name: string; login: string },
  fault: SetupFault,
  said: string,
  { role, model }: Launch,
): string {
  const [cause, remedy] = {
    login: ['could not log in', `Run \`${login}\`, or correct its API key.`],
    cloud: ['has no valid credentials for its cloud provider', 'Log in to that provider, or correct its variables.'],
    account: ['cannot use its account', 'Settle that with its vendor, or log in with another account.'],
    billing: ['has no credit left', 'Add credit to its account, raise its spending limit, or log in with another.'],
    model: [
      `cannot use ${model ? `the model ${model}` : 'its default model'}, and no other is substituted`,
      `Make it available, or set roles.${role}.model in ${CONFIG_FILE}.`,
    ],
    settings: [
      `was refused${model ? ` with the model ${model}` : ''}`,
      `Correct its own settings, or the ${role}'s model, effort and exec_args in ${CONFIG_FILE}.`,
    ],
    sandbox: [
      'could run no command, because its sandbox does not start',
      `${SANDBOX_REMEDY} Or choose another "agent" in ${CONFIG_FILE}.`,
    ],
  }[fault];
  return `The ${role}'s agent, ${name}, ${cause}. ${reportSaid(said)} ${remedy}`;
}

/** The message for a CLI that exited before its first event, for example because an upgrade removed a flag. */
export async function describeFailedStart(name: AgentCliName, said: string, { role }: Launch): Promise<string> {
  const { version, missingFlags } = await inspectCli(name);
  const agent = `The ${role}'s agent, ${name} ${version ?? 'of unknown version'},`;
  const remedy = `install a version that docs/hosts.md lists, or choose another "agent" in ${CONFIG_FILE}.`;
  if (missingFlags.length > 0) return `${agent} has no ${missingFlags.join(', ')}. Update Veriloop, ${remedy}`;
  return `${agent} did not start. ${reportSaid(said)} Correct that, ${remedy}`;
}

export function reportSaid(said: string): string {
  const text = stripVTControlCharacters(said).replace(/\s+/g, ' ').trim();
  return text ? `It said: "${text.slice(0, QUOTED_CHARACTERS)}"` : 'It gave no reason.';
}
