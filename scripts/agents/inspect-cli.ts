import { findProgram } from '../workspace/find-program.ts';
import type { AgentCliName } from './agent-cli.ts';
import { askProgram } from './ask-program.ts';
import { AGENT_CLI_NAMES, AGENT_CLIS } from './known-clis.ts';

export interface CliInspection {
  name: AgentCliName;
  /** Null where it is not on PATH. */
  path: string | null;
  /** Null where it does not start. */
  version: string | null;
  /** Flags that a run passes and that its help does not list. */
  missingFlags: string[];
}

/** Starts each installed agent CLI as a run would, but only for its version and help. No model is called. */
export async function inspectClis(): Promise<CliInspection[]> {
  return Promise.all(AGENT_CLI_NAMES.map(inspectCli));
}

export async function inspectCli(name: AgentCliName): Promise<CliInspection> {
  const path = findProgram(name);
  const version = path && ((await printedBy([path, '--version'])).match(/\d+\.\d+\.\d+\S*/)?.[0] ?? null);
  if (!path || !version) return { name, path, version, missingFlags: [] };
  const { help, flags } = AGENT_CLIS[name];
  const listed = new Set((await printedBy([path, ...help])).match(/--[\w-]+/g));
  return { name, path, version, missingFlags: flags.filter((flag) => !listed.has(flag)) };
}

async function printedBy(argv: string[]): Promise<string> {
  const { exitCode, stdout, stderrTail } = await askProgram(argv);
  return exitCode === 0 ? `${stdout}\n${stderrTail}` : '';
}
