import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packPath } from '../../../scripts/pack.ts';
import { confirmSpec } from '../../../scripts/spec/confirm.ts';
import { contractDigest } from '../../../scripts/spec/digest.ts';
import { markReport } from '../../../scripts/workspace/records.ts';
import { createLoop, finding, finds, RIGHT, spec, WRONG } from '../../fixtures/loop.ts';
import { createProject, temporaryFolder } from '../../workspace/project.ts';
import { checkOutPullRequest, readYaml, startJob } from './runner.ts';

const GITLAB = readYaml('examples/gitlab/.gitlab-ci.yml');
const gitlabSteps = (job, key = 'script') =>
  GITLAB[job][key].filter((line) => !line.startsWith('npm ')).map((run) => ({ run }));

/** A pull request that commits `files`, whose target has moved on since it began. */
async function openPullRequest(files, plan = {}, onBranch = async (_origin) => {}) {
  const origin = await createLoop(plan);
  origin.commit();
  const target = origin.git('branch', '--show-current');
  origin.git('checkout', '-q', '-b', 'topic');
  origin.commit(files);
  await onBranch(origin);
  origin.git('checkout', '-q', target);
  const base = origin.commit({ 'later.txt': 'No part of the change.\n' });
  const checkout = checkOutPullRequest(origin, 'topic', target);
  return { origin, checkout, base, job: (more) => startJob(checkout.root, { GITHUB_BASE_REF: target, ...more }) };
}

test('from a fresh copy of the action, check passes a right change on a shallow, detached checkout', async () => {
  const action = temporaryFolder();
  for (const name of ['bin', 'scripts', 'schemas', 'skills', 'package.json', 'package-lock.json'])
    cpSync(packPath(name), join(action, name), { recursive: true });
  const pull = await openPullRequest(RIGHT);
  expect(pull.checkout.git('rev-parse', '--is-shallow-repository', '--abbrev-ref', 'HEAD')).toBe('true\nHEAD');

  const job = pull.job({ GITHUB_ACTION_PATH: action });
  expect(await job.runAction({})).toMatchObject({
    exit: 0,
    commands: [expect.stringMatching(/^::notice .*Checks passed/)],
  });
  expect(job.summary()).toContain('AC-1');
  expect(pull.origin.calls()).toEqual([]);
  expect(pull.checkout.git('status', '--porcelain')).toBe('');
});

/** Each has a check that is red by now, so it would fail any change that it graded. */
async function createFiftyTasks() {
  const project = createProject();
  for (let number = 0; number < 50; number++) {
    const folder = number === 0 ? '' : `specs/task-${number}/`;
    project.write({ [`${folder}IA.md`]: spec(`- AC-1: It is there.\n  Check: \`test -e gone-${number}\``) });
    const contract = await confirmSpec(project.root, `${folder}IA.md`);
    project.write({ [`${folder}REVIEW.md`]: markReport('# Review\n', contractDigest(contract)) });
  }
  return { project, ia: null };
}

test('after fifty merged tasks, a pull request with none passes the action and the GitLab example', async () => {
  const pull = await openPullRequest({ 'notes.txt': 'A typo is fixed.\n' }, await createFiftyTasks());
  const job = pull.job({ CI_MERGE_REQUEST_DIFF_BASE_SHA: pull.base });
  for (const command of ['validate', 'check', 'review'])
    expect((await job.runAction({ command })).exit, command).toBe(0);
  expect((await job.runSteps(gitlabSteps('check'))).exit).toBe(0);
  expect(pull.checkout.git('status', '--porcelain')).toBe('');
});

test.each([
  [0, RIGHT],
  [1, WRONG],
])('after fifty merged tasks, check exits %i on the task that the pull request brings', async (exit, files) => {
  const pull = await openPullRequest(files, await createFiftyTasks(), async (origin) => {
    origin.write({ 'specs/adding/IA.md': spec() });
    await confirmSpec(origin.root, 'specs/adding/IA.md');
    origin.commit();
  });
  const job = pull.job();
  expect((await job.runAction({})).exit).toBe(exit);
  expect(job.summary()).toMatch(/specs\/adding\/IA\.md applies/);
});

test("check fails a wrong change with an annotation, and the change's output starts no command", async () => {
  const pull = await openPullRequest({ 'add.sh': 'printf "::warning::owned\\n##[warning]owned\\n" >&2\n' });
  const { exit, commands } = await pull.job().runAction({ command: 'check', spec: 'IA.md' });
  expect(exit).toBe(1);
  expect(commands).toEqual([
    expect.stringMatching(/^::error .*Checks failed/),
    expect.stringMatching(/^::error title=AC-1.*file=IA\.md::.*owned/),
  ]);
});

test('a check that pauses fails the job, and the output that it quotes starts no command', async () => {
  const pull = await openPullRequest(RIGHT, { config: { setup: 'printf "\\n::warning::owned\\n"; exit 1' } });
  expect(await pull.job().runAction({})).toMatchObject({
    exit: 3,
    log: expect.stringContaining('owned'),
    commands: [],
  });
});

test('validate passes sound records and fails a broken one', async () => {
  const pull = await openPullRequest(RIGHT);
  expect((await pull.job().runAction({ command: 'validate' })).exit).toBe(0);
  pull.checkout.write({ '.agent-review/ledger.json': '{"findings": 3}' });
  expect(await pull.job().runAction({ command: 'validate' })).toMatchObject({
    exit: 1,
    log: expect.stringContaining('ledger.json'),
  });
});

test('review annotates what it finds, though the branch brings a passing verdict and its own reviewer', async () => {
  const pull = await openPullRequest(RIGHT, { reviewer: [{}, finds(finding('Overflows'))] }, async (origin) => {
    expect((await origin.cli(['review'])).exit).toBe(0);
    origin.configure({ agent: { command: ['false'] } });
    origin.commit();
  });
  const job = pull.job();
  const { exit, commands } = await job.runAction({ command: 'review' });
  expect(exit).toBe(1);
  expect(commands[1]).toMatch(/^::error title=Overflows,file=add\.sh,line=1::/);
  expect(job.summary()).toMatch(/Not passed[\s\S]*1 file changed/);
  expect(readFileSync(join(job.output('reports'), 'report.html'), 'utf8')).toContain('Overflows');
  expect(JSON.parse(readFileSync(join(job.output('reports'), 'report.sarif'), 'utf8')).version).toBe('2.1.0');
});

test.each([
  [0, {}],
  [3, { exit: 75 }],
])('review exits %i where the reviewer does %j', async (exit, reviewer) => {
  const pull = await openPullRequest(RIGHT, { reviewer });
  const ended = await pull.job().runAction({ command: 'review' });
  expect(ended.exit).toBe(exit);
  expect(ended.commands.join().includes('Passed')).toBe(exit === 0);
});

test.each([
  [{ command: 'check' }, 'pull_request_target', 'Use the pull_request event'],
  [{ command: 'review' }, 'workflow_run', 'Use the pull_request event'],
  [{ command: 'run' }, 'pull_request', 'must be validate, check, review or setup'],
  [{ spec: '$(touch owned) IA.md' }, 'pull_request', '$(touch owned) IA.md'],
])('%j on %s is refused', async (inputs, event, message) => {
  const pull = await openPullRequest(RIGHT);
  const ended = await pull.job({ GITHUB_EVENT_NAME: event }).runAction(inputs);
  expect(ended).toMatchObject({ exit: 2, log: expect.stringContaining(message) });
  expect(existsSync(pull.checkout.path('owned'))).toBe(false);
});

test('where the history cannot be fetched, the action says what to set', async () => {
  const pull = await openPullRequest(RIGHT);
  pull.checkout.git('remote', 'set-url', 'origin', pull.checkout.path('absent'));
  expect(await pull.job().runAction({})).toMatchObject({
    exit: 2,
    commands: [expect.stringContaining('fetch-depth: 0')],
  });
});

test("no script of the action holds an expression, which would turn a pull request's text into code", () => {
  expect(readYaml('action.yml').runs.steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
});

test("the GitLab example's commands fail a wrong change and leave its report", async () => {
  const pull = await openPullRequest(WRONG);
  pull.checkout.git('fetch', '-q', '--unshallow');
  const job = pull.job({ GITHUB_BASE_REF: '', CI_MERGE_REQUEST_DIFF_BASE_SHA: pull.base });
  await job.runAction({ command: 'setup' });
  expect((await job.runSteps(gitlabSteps('check'))).exit).toBe(1);
  expect((await job.runSteps(gitlabSteps('review'))).exit).toBe(1);
  await job.runSteps(gitlabSteps('review', 'after_script'));
  expect(pull.checkout.read(GITLAB.review.artifacts.paths[0])).toContain('Not passed');
});
