import { execSync } from 'node:child_process';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { UsageError } from '../../scripts/usage-error.ts';
import { commitMessages, resolveBase } from '../../scripts/workspace/base.ts';
import { cloneProject, createProject } from './project.ts';

beforeEach(() => vi.stubEnv('GITHUB_BASE_REF', ''));
afterEach(() => vi.unstubAllEnvs());

const baseOf = async (project, requested?) => resolveBase(await project.open(), requested);

/** On `feature`, which left `name` before that moved on. */
function withFeature(name) {
  const project = createProject({ a: '1' }, '-b', name);
  const fork = project.git('rev-parse', 'HEAD');
  project.commit({ later: '1' });
  project.git('switch', '-c', 'feature', fork);
  project.commit({ a: '2' }, 'First');
  project.commit({ a: '3' }, 'Second é');
  return { project, fork };
}

/** Runs the command that the refusal names. */
async function followAdvice(project, requested?) {
  const error = await baseOf(project, requested).catch((reason) => reason);
  expect(error).toBeInstanceOf(UsageError);
  execSync(/`(git .*?)`/.exec(error.message)[1], { cwd: project.root, stdio: 'ignore' });
}

test.each(['main', 'master', 'línea/estable'])('the base is the merge base with %s', async (name) => {
  const { project, fork } = withFeature(name);
  const expected = { ref: name, commit: fork, tree: project.git('rev-parse', `${fork}^{tree}`) };
  expect(await baseOf(project)).toEqual(expected);
  project.git('switch', '--detach');
  expect(await baseOf(project)).toEqual(expected);
  expect(await commitMessages(await project.open(), fork, 'HEAD')).toBe('First\n\nSecond é');
});

test("the flag outranks the pull request's target, which outranks the remote's default", async () => {
  const { project } = withFeature('main');
  const clone = cloneProject(project, '--origin', 'upstream');
  expect((await baseOf(clone)).ref).toBe('upstream/feature');
  vi.stubEnv('GITHUB_BASE_REF', 'main');
  expect((await baseOf(clone)).ref).toBe('upstream/main');
  expect((await baseOf(clone, 'HEAD~1')).commit).toBe(clone.git('rev-parse', 'HEAD~1'));
});

test('with no commit yet, everything is added', async () => {
  const project = createProject();
  project.write({ a: '1' });
  expect((await baseOf(project)).commit).toBeNull();
  expect(await project.changes()).toEqual(['added a']);
});

test.each([
  ['one branch, a named base', [], 'main'],
  ['every branch, a named base', ['--no-single-branch'], 'origin/main'],
  ['one branch, no named base', [], undefined],
])('a shallow clone gets a fetch command that works: %s', async (_, cloneArguments, requested) => {
  const { project, fork } = withFeature('main');
  project.git('switch', 'main');
  const clone = cloneProject(project, '--depth=1', '--branch=feature', ...cloneArguments);
  await followAdvice(clone, requested);
  expect((await baseOf(clone, requested)).commit).toBe(fork);
});

test('a partial clone gets a fetch command that works', async () => {
  const { project, fork } = withFeature('main');
  project.git('config', 'uploadpack.allowFilter', 'true');
  const clone = cloneProject(project, '--filter=blob:none');
  await followAdvice(clone, 'main');
  expect((await baseOf(clone, 'main')).commit).toBe(fork);
});

test('an unknown or unrelated base is refused', async () => {
  const { project } = withFeature('main');
  await expect(baseOf(project, 'mian')).rejects.toThrow(/"mian" is not in this repository/);
  await expect(baseOf(project, '--all')).rejects.toThrow(UsageError);
  await expect(baseOf(project, 'main@{upstream}')).rejects.toThrow(UsageError);
  await expect(baseOf(project, 'HEAD@{99}')).rejects.toThrow(UsageError);
  project.git('switch', '--orphan', 'apart');
  project.commit({ b: '1' });
  await expect(baseOf(project)).rejects.toThrow(/no commit in common/);
});

test.each(['origin', 'upstream'])('a stale local main gives way to that of %s', async (remote) => {
  const origin = createProject({ a: '1' });
  const clone = cloneProject(origin);
  const landed = origin.commit({ landed: '1' });
  clone.git('remote', 'add', 'upstream', origin.root);
  clone.git('fetch', remote);
  clone.git('branch', '--set-upstream-to', `${remote}/main`);
  clone.git('switch', '--no-track', '-c', 'feature', `${remote}/main`);
  const own = clone.commit({ own: '1' });
  expect(await baseOf(clone, 'main')).toMatchObject({ ref: `${remote}/main`, commit: landed });
  clone.git('branch', '-f', 'main', own);
  expect(await baseOf(clone, 'main')).toMatchObject({ ref: 'main', commit: own });
});

test.each([
  ['feature', 'develop', 'origin/develop'],
  ['develop', 'develop', 'origin/main'],
  ['pr-12', 'pushed-work', 'origin/main'],
])('%s, which tracks origin/%s, is compared with %s', async (name, tracked, ref) => {
  const origin = createProject({ a: '1' });
  origin.git('switch', '-c', tracked);
  origin.commit({ landed: '1' });
  origin.git('switch', 'main');
  const clone = cloneProject(origin);
  clone.git('switch', '-c', name, `origin/${tracked}`);
  clone.commit({ own: '1' });
  expect(await baseOf(clone)).toMatchObject({ ref, commit: clone.git('rev-parse', ref) });
});
