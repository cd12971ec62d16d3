import { chmodSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGENT_CLIS } from '../../scripts/agents/known-clis.ts';
import { findProgram } from '../../scripts/workspace/find-program.ts';
import { createUser } from '../install/user.ts';
import { cloneProject, createProject, folderAt, temporaryFolder } from '../workspace/project.ts';

const CONFIG = '.agent-review/config.json';
const CODEX = `echo codex-cli 1.2.3 ${AGENT_CLIS.codex.flags.join(' ')}`;

/** A machine whose PATH holds only `real` programs, and shell scripts that stand in for others. */
function createMachine(scripts, real = ['git', 'bash']) {
  const bin = folderAt(temporaryFolder());
  for (const name of real) symlinkSync(findProgram(name), bin.path(name));
  for (const [name, script] of Object.entries(scripts)) {
    bin.write({ [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(bin.path(name), 0o755);
  }
  const user = createUser(bin.root);
  const doctor = async ({ root }) => {
    const { exitCode, stdout } = await user.veriloop(root, 'doctor', '--json');
    const lines = JSON.parse(stdout).checks.map(({ name, ...rest }) => [name, Object.values(rest).join(' ')]);
    return { exitCode, ...Object.fromEntries(lines) };
  };
  return { ...user, doctor };
}

const says = (pattern) => expect.stringMatching(pattern);

test('a sound set-up passes, and the project is left as it was', async () => {
  const [machine, project] = [createMachine({ codex: CODEX }), createProject({ file: '' })];
  expect((await machine.veriloop(project.root, 'doctor')).stdout).toMatch(
    /^warn +codex skills +Not installed: .*\n +Fix: veriloop install$/m,
  );
  await machine.veriloop(project.root, 'install');
  const before = [project.git('status', '--porcelain'), project.gitDigest()];
  expect(await machine.doctor(project)).toMatchObject({
    exitCode: 0,
    node: `ok ${process.versions.node}`,
    git: says(/^ok \d/),
    bash: says(/^(ok |warn 3\.)\d/),
    codex: says(/^ok 1\.2\.3 at /),
    claude: says(/^ok not installed/),
    agent: 'ok codex',
    'codex skills': `ok ${project.path('.agents/skills')}`,
    config: says(/^ok none/),
    repository: `ok ${project.root}, compared with main`,
    state: says(/^ok .*\.local\/state\/veriloop/),
  });
  expect(project.gitDigest()).toBe(before[1]);
  expect(project.git('status', '--porcelain')).toBe(before[0]);
});

test('a bare machine, outside any repository, is told all that it lacks', async () => {
  const machine = createMachine({}, []);
  expect(await machine.doctor(machine.home)).toMatchObject({
    exitCode: 1,
    git: says(/^fail .*Install it/),
    bash: says(/^fail .*Put it on PATH/s),
    agent: says(/^fail .*Install Codex/),
    repository: says(/^warn .*git init/),
    ...(process.platform === 'linux' && { sandbox: says(/^warn .*install bubblewrap/) }),
  });
});

test('versions are compared as numbers', async () => {
  const machine = createMachine({ git: 'echo git version 2.9.5' }, []);
  expect((await machine.doctor(machine.home)).git).toBe('fail 2.9.5 is too old. Install git 2.30 or later.');
});

test('a broken agent CLI fails where a run would launch it, and is a warning elsewhere', async () => {
  const machine = createMachine({ codex: CODEX.replace(' --ignore-rules', ''), claude: 'exit 1' });
  const project = createProject({ [CONFIG]: JSON.stringify({ reviewers: { strict: { agent: 'opencode' } } }) });
  expect(await machine.doctor(project)).toMatchObject({
    exitCode: 1,
    codex: says(/^fail 1\.2\.3 lacks --ignore-rules.*npm i -g @openai\/codex/),
    claude: says(/^warn .*does not start.* --allow-scripts=@anthropic-ai\/claude-code$/),
    opencode: says(/^fail The config names it/),
  });
});

test('a Codex whose sandbox does not start fails', async () => {
  const machine = createMachine({
    codex: `[ "$1" = sandbox ] && echo 'bwrap: No permissions' >&2 && exit 1\n${CODEX}`,
  });
  expect(await machine.doctor(machine.home)).toMatchObject({
    exitCode: 1,
    codex: says(/^fail .*bwrap: No permissions.*allow user namespaces/),
  });
});

test('a bash that goes on after a failed test is a warning', async () => {
  const machine = createMachine({ bash: 'echo 3.2.57' }, ['git']);
  expect((await machine.doctor(machine.home)).bash).toMatch(/^warn 3\.2\.57 .*brew install bash/);
});

test.each([
  [{ agent: { command: ['git'] } }, { exitCode: 0, agent: 'ok git' }],
  [{ agent: { command: ['./gone'] } }, { exitCode: 1, agent: says(/^fail \.\/gone cannot be started/) }],
  [{ agent: 'codex', roles: { gate: { exec_args: ['--yolo'] } } }, { agent: says(/^fail .*--yolo/) }],
  [{ max_cost: 1 }, { exitCode: 1, config: says(/^fail .*max_cost/s) }],
])('the config %j is judged as a run would judge it', async (config, expected) => {
  expect(await createMachine({}).doctor(createProject({ [CONFIG]: JSON.stringify(config) }))).toMatchObject(expected);
});

test('a shallow clone with no merge base gets the fetch command', async () => {
  const origin = createProject({ file: '' });
  origin.git('checkout', '-qb', 'work');
  origin.commit({ file: 'changed' });
  origin.git('checkout', '-q', 'main');
  const clone = cloneProject(origin, '--depth=1', '--no-single-branch', '--branch=work');
  expect((await createMachine({ codex: CODEX }).doctor(clone)).repository).toMatch(/^fail .*git fetch/);
});

test('skills that are old, edited or doubled for Codex each get their remedy', async () => {
  const [machine, project] = [createMachine({ codex: CODEX }), createProject({ file: '' })];
  const skill = '.agents/skills/draft-spec/SKILL.md';
  const skills = async () => (await machine.doctor(project))['codex skills'];
  await machine.veriloop(project.root, 'install');
  project.write({ [skill]: project.read(skill).replace(/install \S+/, 'install 0.0.1') });
  expect(await skills()).toMatch(/^warn .* is version 0\.0\.1.* veriloop install$/);
  project.write({ [skill]: `${project.read(skill)}More.` });
  expect(await skills()).toMatch(/^warn .*delete it/);
  await machine.veriloop(machine.home.root, 'install', '--user');
  expect(await skills()).toMatch(/^fail Codex delivers neither.*--uninstall/);
});

test('an agent that speaks the Agent Client Protocol has to be on PATH', async () => {
  const project = createProject({ [CONFIG]: '{"agent": "gemini"}' });
  expect((await createMachine({}).doctor(project)).agent).toMatch(/^fail gemini cannot be started/);
  expect((await createMachine({ gemini: '' }).doctor(project)).agent).toBe('ok gemini');
});
