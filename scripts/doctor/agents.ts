import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { refuseExecArgs } from '../agents/exec-args.ts';
import { type CliInspection, inspectClis } from '../agents/inspect-cli.ts';
import { AGENT_CLIS } from '../agents/known-clis.ts';
import type { Agent } from '../agents/launcher.ts';
import { chooseAgent, programOf } from '../agents/launchers.ts';
import { SANDBOX_REMEDY } from '../agents/sandbox-failure.ts';
import { type RoleSettings, roleSettings } from '../agents/settings.ts';
import { CONFIG_FILE } from '../record-paths.ts';
import type { Config } from '../schema/types.ts';
import { ROLE_NAMES } from '../workflow/assignment.ts';
import { findProgram } from '../workspace/find-program.ts';
import type { Diagnosis } from './diagnosis.ts';
import { diagnoseSkills } from './skills.ts';

type RoleAgent = Pick<RoleSettings, 'execArgs'> & { agent: Agent | null };

const EXECUTABLE = 0o111;

/** The agent CLIs, their skills, and whether every agent that the config names can be launched. */
export async function diagnoseAgents(config: Config, root: string | null): Promise<Diagnosis[]> {
  const clis = await inspectClis();
  const installed = clis.filter(({ path }) => path);
  const roles = listRoleSettings(config, installed[0]);
  const agents = roles.map(({ agent }) => agent);
  return [
    ...(await Promise.all(clis.map((cli) => diagnoseCli(cli, agents.includes(cli.name))))),
    diagnoseArguments(roles) ?? diagnoseChoice(agents, root),
    ...installed.map(({ name }) => diagnoseSkills(name, root)),
  ];
}

/** The settings of every role, for each named reviewer and for both its first and later reviews. */
function listRoleSettings(config: Config, firstInstalled: CliInspection | undefined): RoleAgent[] {
  const reviewers = [null, ...Object.keys(config.reviewers ?? {})].flatMap((name) =>
    [true, false].map((first) => ({ name, first })),
  );
  const roles = ROLE_NAMES.flatMap((role) => reviewers.map((reviewer) => roleSettings(config, role, reviewer)));
  return roles.map(({ agent, execArgs }) => {
    const choice = agent ?? config.agent ?? firstInstalled?.name;
    return { execArgs, agent: choice ? chooseAgent(choice) : null };
  });
}

/** A broken agent CLI is a failure only where a run would launch it. */
async function diagnoseCli(
  { name, path, version, missingFlags }: CliInspection,
  isNeeded: boolean,
): Promise<Diagnosis> {
  const status = isNeeded ? 'fail' : 'warn';
  const cli = AGENT_CLIS[name];
  const remedy = `npm i -g ${cli.package}@latest${cli.hasInstallScript ? ` --allow-scripts=${cli.package}` : ''}`;
  if (!path && !isNeeded) return { name, status: 'ok', detail: 'not installed, and not needed' };
  if (!path) return { name, status, detail: 'The config names it, and it is not on PATH.', remedy };
  if (!version) return { name, status, detail: `${path} does not start.`, remedy };
  if (missingFlags.length > 0) {
    return { name, status, detail: `${version} lacks ${missingFlags.join(', ')}, which a run passes.`, remedy };
  }
  const error = await cli.trySandbox?.({ role: 'reviewer', retry: null, cwd: tmpdir(), execArgs: [] }, path);
  if (error) return { name, status, detail: `Its sandbox does not start (${error}).`, remedy: SANDBOX_REMEDY };
  return { name, status: 'ok', detail: `${version} at ${path}` };
}

function diagnoseArguments(roles: RoleAgent[]): Diagnosis | null {
  const detail = roles
    .map(({ agent, execArgs }) => (typeof agent === 'string' ? refuseExecArgs(agent, execArgs, 'exec_args') : null))
    .find(Boolean);
  return detail ? { name: 'agent', status: 'fail', detail } : null;
}

function diagnoseChoice(agents: (Agent | null)[], root: string | null): Diagnosis {
  const name = 'agent';
  const chosen = agents.filter((agent) => agent !== null);
  if (chosen.length < agents.length) {
    const remedy = `Install Codex, Claude Code or OpenCode, or set "agent" in ${CONFIG_FILE}.`;
    return { name, status: 'fail', detail: '`veriloop run` has no agent to launch.', remedy };
  }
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
