import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { chooseAgent, launcherFor } from '../../scripts/agents/launchers.ts';
import { ROLES } from '../../scripts/roles/roles.ts';
import { temporaryFolder } from '../workspace/project.ts';

export const REVIEW = { summary: 'It adds.', findings: [] };

export function useEnvironment(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export function createLaunch(agent, { role = 'reviewer', ...rest } = {}) {
  const folder = temporaryFolder();
  for (const name of ['staging', 'log']) mkdirSync(join(folder, name));
  const activity = [];
  return {
    agent,
    role,
    model: null,
    effort: null,
    timeoutSecs: 170,
    execArgs: [],
    brief: `# You are the ${role}`,
    schema: ROLES[role].schema,
    cwd: rest.cwd ?? temporaryFolder(),
    staging: join(folder, 'staging'),
    task: join(folder, 'task.json'),
    retry: null,
    spent: {},
    log: join(folder, 'log/agent'),
    signal: new AbortController().signal,
    activity,
    onActivity: (text) => activity.push(text),
    isWhole: (reply) => reply.trim().endsWith('}'),
    ...rest,
  };
}

export const perform = (launch) => launcherFor(chooseAgent(launch.agent))(launch);
