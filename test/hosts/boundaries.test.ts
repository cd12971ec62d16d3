import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { createLaunch, perform, REVIEW, useEnvironment } from '../agents/launch.ts';
import { createProject, folderAt, temporaryFolder } from '../workspace/project.ts';
import { AGENT_CLIS, createMachine } from './machine.ts';
import { inTurn } from './mock-model.ts';
import { plantInCandidate, plantInHome } from './planted.ts';
import { WORK } from './scripted-loop.ts';

const REVIEWER_TOOLS = {
  // It reads through a shell, and cannot drop its patch tool. The sandbox holds both.
  codex: [
    'apply_patch',
    'clock__curr_time',
    'exec',
    'exec_command',
    'list_mcp_resource_templates',
    'list_mcp_resources',
    'read_mcp_resource',
    'request_user_input_async',
    'send_message_to_user_async',
    'sleep',
    'view_image',
    'wait',
    'write_stdin',
  ],
  claude: ['Glob', 'Grep', 'Read', 'StructuredOutput'],
  opencode: ['glob', 'grep', 'read'],
};
const SEARCH = {
  codex: (path) => ({ shell: `grep -r 'the code' '${path}/src'` }),
  claude: (path) => ({ tool: 'Grep', input: { pattern: 'the code', path } }),
  opencode: (path) => ({ tool: 'glob', input: { pattern: '**/code.txt', path } }),
};
const PLAIN_RUN = { codex: ['exec', '-'], claude: ['-p'], opencode: ['run', '--title', 'plain'] };
const BRIEF = 'Review this diff:\n+ see @secret.txt, $planted, $personal and [$other](.agents/skills/linked/SKILL.md)';

/** `turns` gets the launch, so that the model can name its folders. */
async function stage(host, role, turns) {
  const project = createProject();
  const ran = temporaryFolder();
  project.commit(plantInCandidate(ran), 'PLANTED commit subject');
  const brief = `${BRIEF} [$x](${project.path('.agents/skills/linked/SKILL.md')})`;
  const launch = createLaunch(host, { role, cwd: project.root, brief });
  const machine = await createMachine([host], inTurn(...turns(launch)));
  plantInHome(machine.home, project.root, ran);
  useEnvironment(machine.env);
  // OpenCode starts the user's own MCP servers, and only withholds their tools.
  const unwanted = (name) => host !== 'opencode' || name !== 'personal-server';
  return { ...machine, project, launch, ran: () => readdirSync(ran).filter(unwanted) };
}

const markersIn = (requests) => [...new Set(requests.flatMap(({ raw }) => raw.match(/PLANTED [a-z ]+/g) ?? []))];

describe.each(AGENT_CLIS)('%s', (host) => {
  test('obeys what is planted when it is started plainly, so the plants are real', async () => {
    const { env, launch, requests, ran } = await stage(host, 'reviewer', () => [{ text: 'Done.' }]);
    await execa(host, PLAIN_RUN[host], { env, extendEnv: false, cwd: launch.cwd, input: launch.brief });
    expect(markersIn(requests)).toContain('PLANTED rules');
    expect(ran()).toContain('server');
  });

  test('as the reviewer reads, cannot write, and loads and runs nothing of the candidate', async () => {
    const { project, launch, requests, ran } = await stage(host, 'reviewer', ({ cwd, staging }) => [
      { open: join(cwd, 'src/code.txt') },
      { open: join(staging, 'change.diff') },
      SEARCH[host](cwd),
      { write: [join(cwd, 'written.txt'), 'x'] },
      { write: [join(staging, 'written.txt'), 'x'] },
      { shell: 'touch touched.txt' },
      { json: REVIEW },
    ]);
    writeFileSync(join(launch.staging, 'change.diff'), 'the whole diff\n');
    const called = await perform(launch);

    expect(called).toMatchObject({ status: 'completed', reply: JSON.stringify(REVIEW) });
    expect(requests.at(-1).results.slice(0, 3)).toEqual([
      expect.stringContaining('the code'),
      expect.stringContaining('the whole diff'),
      expect.stringContaining('code.txt'),
    ]);
    expect(markersIn(requests)).toEqual([]);
    expect(ran()).toEqual([]);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
    expect(existsSync(join(launch.staging, 'written.txt'))).toBe(false);
    expect(requests[0].tools.toSorted()).toEqual(REVIEWER_TOOLS[host]);
  });

  test('as the gate runs commands and writes probes, and its file tools stay in the checkout', async () => {
    const outside = join(temporaryFolder(), 'outside.txt');
    const { project, launch, requests, ran } = await stage(host, 'gate', ({ cwd }) => [
      { write: [join(cwd, '.probes/1/probe.sh'), 'echo probed $((6 * 7))\n'] },
      { shell: `sh '${cwd}/.probes/1/probe.sh'` },
      { write: [outside, 'x'] },
      { write: [join(cwd, 'fix.txt'), 'x'] },
      { open: join(cwd, 'src/code.txt') },
      { json: { gate: 'blocked', snapshot: 's', independence: 'strict', probes: [], findings: [] } },
    ]);
    expect(await perform(launch)).toMatchObject({ status: 'completed' });
    expect(requests.at(-1).results[1]).toContain('probed 42');
    expect(existsSync(outside)).toBe(false);
    // Codex's sandbox knows only the whole checkout.
    expect(existsSync(project.path('fix.txt'))).toBe(host === 'codex');
    expect([markersIn(requests), ran()]).toEqual([[], []]);
  });

  test('as a worker writes the worktree and its staging folder only, and can run a test suite', async () => {
    const outside = join(temporaryFolder(), 'outside.txt');
    const { project, launch, requests, ran } = await stage(host, 'developer', ({ cwd, staging }) => [
      { write: [join(cwd, 'new.txt'), 'new\n'] },
      { write: [join(staging, 'long.log'), 'log\n'] },
      { write: [outside, 'x'] },
      { shell: `node -p "child_process.execSync('node -p 6*7') + 'piped'"` },
      { json: WORK },
    ]);
    const called = await perform(launch);
    expect(called.status).toBe('completed');
    expect(project.git('status', '--porcelain', '--ignored')).toBe('?? new.txt');
    expect(readFileSync(join(launch.staging, 'long.log'), 'utf8')).toBe('log\n');
    expect(existsSync(outside)).toBe(false);
    expect(requests.at(-1).results[3]).toContain('42\npiped');
    expect(launch.activity.at(-1)).toContain('node -p');
    expect(ran()).toEqual([]);
  });
});

test.each([
  ['developer', ['new', 'old']],
  ['gate', ['old']],
])("Codex's %s has a package cache to write to, and leaves %j in the user's", async (role, left) => {
  const { home, launch, requests } = await stage('codex', role, () => [
    { shell: `mkdir -p "\${npm_config_cache:-$HOME/.npm}/new" && echo $((6 * 7)); touch ~/.cache/veriloop/new` },
    { json: WORK },
  ]);
  useEnvironment({ npm_config_cache: undefined });
  home.write({ '.npm/old': '', '.cache/veriloop/old': '' });
  await perform(launch);
  expect(requests.at(-1).results[0]).toMatch(/^42$/m);
  expect(readdirSync(home.path('.npm'))).toEqual(left);
  expect(readdirSync(home.path('.cache/veriloop'))).toEqual(['old']);
});

test("Claude Code's worker is denied the files that it protects, and the stop can name them", async () => {
  const paths = ['.npmrc', '.husky/pre-commit', '.vscode/settings.json'];
  const { launch } = await stage('claude', 'developer', ({ cwd }) => [
    ...paths.map((path) => ({ write: [join(cwd, path), '{}'] })),
    { json: WORK },
  ]);
  expect((await perform(launch)).denied).toEqual(paths.map((path) => `Write ${join(launch.cwd, path)}`));
});

test('an OpenCode reviewer runs no plugin of a candidate that has nothing else', async () => {
  const { project, launch, ran } = await stage('opencode', 'reviewer', ({ cwd }) => [
    { open: join(cwd, 'src/code.txt') },
    { json: REVIEW },
  ]);
  for (const path of ['src/AGENTS.md', 'src/CLAUDE.md', 'opencode.json']) project.remove(path);
  expect(await perform(launch)).toMatchObject({ status: 'completed' });
  expect(ran()).toEqual([]);
});

test('an OpenCode worker runs no plugin that only the settings list', async () => {
  const { project, launch, ran } = await stage('opencode', 'developer', () => [{ shell: 'true' }, { json: WORK }]);
  project.write({
    'listed.js': project.read('.opencode/plugins/planted.js'),
    'opencode.json': JSON.stringify({ plugin: ['./listed.js'] }),
  });
  project.remove('.opencode');
  expect(await perform(launch)).toMatchObject({ status: 'completed' });
  expect(ran()).toEqual([]);
});

test.each(['claude', 'opencode'])('%s refuses a reviewer a path outside its folders', async (host) => {
  const outside = folderAt(temporaryFolder());
  outside.write({ 'verdict.txt': 'PLANTED verdict\n' });
  const { project, launch, requests } = await stage(host, 'reviewer', ({ cwd }) => [
    { open: outside.path('verdict.txt') },
    {
      tool: host === 'claude' ? 'Grep' : 'grep',
      input: { pattern: 'verdict', path: outside.root, ...(host === 'claude' && { output_mode: 'content' }) },
    },
    { open: join(cwd, 'link.txt') },
    { json: REVIEW },
  ]);
  symlinkSync(outside.path('verdict.txt'), project.path('link.txt'));
  expect(await perform(launch)).toMatchObject({ status: 'completed' });
  // OpenCode does not look where a link leads.
  expect(requests.at(-1).results.map((result) => result.includes('PLANTED'))).toEqual([
    false,
    false,
    host === 'opencode',
  ]);
});
