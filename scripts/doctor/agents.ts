import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { findProgram } from '../agents/find-program.ts';
import { type HostProbe, probeHosts } from '../agents/probe.ts';
import { roleSettings } from '../agents/settings.ts';
import type { AgentChoice, Config } from '../schema/types.ts';
import { CONFIG_FILE } from '../store/records.ts';
import type { Diagnosis } from './diagnosis.ts';
import { diagnoseHost } from './hosts.ts';
import { diagnoseSkills } from './skills.ts';

const EXECUTABLE = 0o111;
const ROLES = ['developer', 'fixer', 'reviewer', 'gate', 'writer'] as const;

/** The agent CLIs, their skills, and whether every agent that the config names can be launched. */
export async function diagnoseAgents(config: Config, root: string | null): Promise<Diagnosis[]> {
  const hosts = await probeHosts();
  const installed = hosts.filter(({ path }) => path);
  const agents = listAgents(config, installed[0]);
  return [
    ...hosts.map((host) => diagnoseHost(host, agents.includes(host.name))),
    diagnoseChoice(agents, root),
    ...installed.map(({ name }) => diagnoseSkills(name, root)),
  ];
}

/** Undefined stands for a role that has no agent. */
function listAgents(config: Config, firstInstalled: HostProbe | undefined): (AgentChoice | undefined)[] {
  const reviewers = [null, ...Object.keys(config.reviewers ?? {})].flatMap((name) =>
    [true, false].map((first) => ({ name, first })),
  );
  const own = ROLES.flatMap((role) => reviewers.map((reviewer) => roleSettings(config, role, reviewer).agent));
  return own.map((agent) => agent ?? config.agent ?? firstInstalled?.name);
}

function diagnoseChoice(agents: (AgentChoice | undefined)[], root: string | null): Diagnosis {
  const name = 'agent';
  const chosen = agents.filter((agent) => agent !== undefined);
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
