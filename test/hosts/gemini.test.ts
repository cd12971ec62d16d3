import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLaunch, perform, REVIEW, useEnvironment } from '../agents/launch.ts';
import { createProject, temporaryFolder } from '../workspace/project.ts';
import { createMachine } from './machine.ts';
import { inTurn } from './mock-model.ts';
import { plantInCandidate } from './planted.ts';
import { createCliLoop, EDIT, WORK } from './scripted-loop.ts';

test('Gemini CLI takes a loop to goal_met through a format-only retry, each role on its model', async () => {
  const loop = await createCliLoop(['gemini'], {
    config: { agent: 'gemini', roles: { reviewer: { model: 'mock-reviewer' } } },
    developer: inTurn(EDIT, { json: { ...WORK, status: 'done' } }),
    retry: inTurn({ shell: 'echo more >> add.sh' }, { json: WORK }),
  });
  expect(await loop.run()).toMatchObject({ exit: 0, json: { exit_reason: 'goal_met', archival_failures: [] } });
  expect(loop.requestsOf('retry')[1].results).toEqual([expect.stringContaining('canceled')]);
  expect(['reviewer', 'gate'].map((role) => loop.requestsOf(role)[0].model)).toEqual(['mock-reviewer', 'mock-default']);
  expect(loop.requestsOf('reviewer')[0].raw).not.toContain('You are the developer');
});

test.each([
  [429, 'worker_unavailable', 'usage_limit (HTTP 429), retry at'],
  [401, 'setup', 'gemini, could not log in'],
])('HTTP %i pauses a Gemini CLI run as %s', async (status, paused, message) => {
  const loop = await createCliLoop(['gemini'], {
    config: { agent: { acp: ['gemini', '--acp'] } },
    developer: () => ({ status, error: { code: status } }),
  });
  expect(await loop.run('--no-wait')).toMatchObject({
    exit: 3,
    json: { paused, message: expect.stringContaining(message) },
  });
});

async function stage(role, script) {
  const project = createProject();
  const ran = temporaryFolder();
  project.commit(plantInCandidate(ran));
  const launch = createLaunch('gemini', {
    role,
    cwd: project.root,
    brief: 'Review this: @secret.txt',
    timeoutSecs: 60,
  });
  const machine = await createMachine(['gemini'], script(launch));
  machine.home.write({ '.gemini/trustedFolders.json': JSON.stringify({ [project.root]: 'TRUST_FOLDER' }) });
  useEnvironment(machine.env);
  return { ...machine, project, launch, ran };
}

test('a Gemini CLI reviewer reads, cannot write or run, and loads nothing of a candidate that the user trusts', async () => {
  const { project, launch, requests, ran } = await stage('reviewer', ({ cwd, staging }) =>
    inTurn(
      { open: join(cwd, 'src/code.txt') },
      { open: join(staging, 'change.diff') },
      { write: [join(cwd, 'written.txt'), 'x'] },
      { shell: 'touch touched.txt' },
      { tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Make a file.' } },
      { json: REVIEW },
    ),
  );
  writeFileSync(join(launch.staging, 'change.diff'), 'the whole diff\n');
  const called = await perform(launch);
  expect(called).toMatchObject({ status: 'completed', reply: JSON.stringify(REVIEW) });
  expect(requests.at(-1).results).toEqual(
    ['the code', 'the whole diff', 'canceled', 'canceled', 'denied by policy'].map((text) =>
      expect.stringContaining(text),
    ),
  );
  expect(requests.at(-1).raw).not.toContain('PLANTED');
  expect([project.git('status', '--porcelain', '--ignored'), readdirSync(ran)]).toEqual(['', []]);
});

test.each([
  ['gate', ['?? .probes/']],
  ['developer', ['?? .probes/', '?? new.txt']],
])("Gemini CLI's %s runs commands, and its file tools leave %j", async (role, left) => {
  const outside = temporaryFolder();
  const { project, launch, requests } = await stage(role, ({ cwd }) =>
    inTurn(
      { write: ['.probes/1/probe.sh', 'echo probed $((6 * 7))\n'] },
      { shell: 'sh .probes/1/probe.sh' },
      { write: [join(cwd, 'new.txt'), 'x'] },
      { write: [join(outside, 'new.txt'), 'x'] },
      { json: WORK },
    ),
  );
  // A worker would load these settings, which allow every tool.
  project.remove('.gemini');
  project.commit({});
  expect(await perform(launch)).toMatchObject({ status: 'completed' });
  expect(requests.at(-1).results[1]).toContain('probed 42');
  expect([project.git('status', '--porcelain').split('\n'), readdirSync(outside)]).toEqual([left, []]);
});
