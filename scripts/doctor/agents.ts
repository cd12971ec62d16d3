import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { refuseExecArgs } from '../agents/exec-args.ts';
import { findProgram } from '../agents/find-program.ts';
import { type HostProbe, probeHosts } from '../agents/probe.ts';
import { type RoleSettings, roleSettings } from '../agents/settings.ts';
import { CONFIG_FILE } from '../record-paths.ts';
import type { AgentChoice, Config } from '../schema/types.ts';
import { ROLE_NAMES } from '../workflow/role.ts';
import type { Diagnosis } from './diagnosis.ts';
import { diagnoseHost } from './hosts.ts';
import { diagnoseSkills } from './skills.ts';

const EXECUTABLE = 0o111;

/** The agent CLIs, their skills, and whether every agent that the config names can be launched. */
export async function diagnoseAgents(config: Config, root: string | null): Promise<Diagnosis[]> {
  const hosts = await probeHosts();
  const installed = hosts.filter(({ path }) => path);
  const parts = listParts(config, installed[0]);
  const agents = parts.map(({ agent }) => agent);
  return [
    ...hosts.map((host) => diagnoseHost(host, agents.includes(host.name))),
    diagnoseArguments(parts) ?? diagnoseChoice(agents, root),
    ...installed.map(({ name }) => diagnoseSkills(name, root)),
  ];
}

/** Every role as any run might launch it. */
function listParts(config: Config, firstInstalled: HostProbe | undefined): RoleSettings[] {
  const reviewers = [null, ...Object.keys(config.reviewers ?? {})].flatMap((name) =>
    [true, false].map((first) => ({ name, first })),
  );
  const parts = ROLE_NAMES.flatMap((role) => reviewers.map((reviewer) => roleSettings(config, role, reviewer)));
  return parts.map((part) => ({ ...part, agent: part.agent ?? config.agent ?? firstInstalled?.name ?? null }));
}

function diagnoseArguments(parts: RoleSettings[]): Diagnosis | null {
  const detail = parts
    .map(({ agent, execArgs }) => (typeof agent === 'string' ? refuseExecArgs(agent, execArgs, 'exec_args') : null))
    .find(Boolean);
  return detail ? { name: 'agent', status: 'fail', detail } : null;
}

function diagnoseChoice(agents: (AgentChoice | null)[], root: string | null): Diagnosis {
  const name = 'agent';
  const chosen = agents.filter((agent) => agent !== null);
  if (chosen.length < agents.length) {
    const remedy = `Install Codex, Claude Code or OpenCode, or set "agent" in ${CONFIG_FILE}.`;
    return { name, status: 'fail', detail: '`veriloop run` has no agent to launch.', remedy };
  }
  const programOf = (agent: AgentChoice): string => (typeof agent === 'string' ? agent : (agent.command[0] ?? ''));
  const commands = chosen.filter((agent) => typeof agent === 'object');
  const missing = commands.map(programOf).find((program) => !canStart(program, root));
  if (missing === undefined) return { name, status: 'ok', detail: [...new Set(chosen.map(programOf))].join(', ') };
  return { name, status: 'fail', detail: `${missing} cannot be started.`, remedy: `Correct it in ${CONFIG_FILE}.` };
}

function canStart(program: string, root: string | null): boolean {
  if (!program.includes('/')) return findProgram(program) !== null;
  const stats = statSync(resolve(root ?? '', program), { throwIfNoEntry: false });
  return stats?.isFile() === true && (stats.mode & EXECUTABLE) !== 0;
}
