import { expect, onTestFinished, test, vi } from 'vitest';
import { chooseTask } from '../../../scripts/engine/start/choose-spec.ts';
import { readTrusted } from '../../../scripts/engine/start/trusted.ts';
import { confirmSpec } from '../../../scripts/spec/confirm.ts';
import { contractDigest } from '../../../scripts/spec/digest.ts';
import { readContract } from '../../../scripts/spec/read.ts';
import { noteConfirmation } from '../../../scripts/store/confirmations.ts';
import { programOf } from '../../../scripts/store/programs.ts';
import { stateDir } from '../../../scripts/store/state-dir.ts';
import { resolveBase } from '../../../scripts/workspace/base.ts';
import { markReport } from '../../../scripts/workspace/records.ts';
import { spec } from '../../fixtures/loop.ts';
import { createProject, temporaryFolder } from '../../workspace/project.ts';

const [A, B] = ['specs/a/IA.md', 'specs/b/IA.md'];

function createTasks() {
  const project = createProject({ 'notes.txt': 'teh\n' });
  const trusted = async (request = {}) => {
    const repository = await project.open();
    return readTrusted(repository, await resolveBase(repository, 'main'), { trustBranch: false, ...request });
  };
  return {
    ...project,
    trusted,
    confirm(path, command = path) {
      project.write({ [path]: spec(`- AC-1: Holds.\n  Check: \`${command}\``) });
      return confirmSpec(project.root, path);
    },
    report(path, isMet = true) {
      const digest = isMet ? contractDigest(readContract(project.root, path)) : null;
      project.write({ [path.replace('IA.md', 'REVIEW.md')]: markReport('# Review\n', digest) });
    },
    branch() {
      project.commit();
      project.git('checkout', '-q', '-b', 'topic');
    },
    checks: async (request?) => (await trusted(request)).contract?.criteria.map(({ command }) => command) ?? null,
    task: async (verb = 'run') => chooseTask(await project.open(), verb),
  };
}

test('a finished specification grades no later branch, even moved or with other line ends, unless it is named', async () => {
  const tasks = createTasks();
  await tasks.confirm('IA.md');
  tasks.report('IA.md');
  tasks.branch();
  tasks.commit({ 'notes.txt': 'the\n' });
  expect(await tasks.trusted()).toMatchObject({ contract: null, notes: [], choiceNotes: [] });
  expect(await tasks.checks({ spec: 'IA.md' })).toEqual(['IA.md']);
  await expect(tasks.task()).rejects.toThrow('Every specification is finished');
  expect(await tasks.task('confirm')).toBe('IA.md');

  tasks.write({ [A]: `\uFEFF${tasks.read('IA.md').replaceAll('\n', '\r\n')}` });
  tasks.remove('IA.md');
  tasks.commit();
  expect(await tasks.checks()).toBe(null);
});

test.each([
  [true, ['new']],
  [false, ['old', 'new']],
])('where the base has met the goal: %s, a branch that replaces the specification gets %j', async (isMet, checks) => {
  const tasks = createTasks();
  await tasks.confirm('IA.md', 'old');
  tasks.report('IA.md', isMet);
  tasks.branch();
  await tasks.confirm('IA.md', 'new');
  tasks.commit();
  expect(await tasks.checks()).toEqual(checks);
  expect(await tasks.checks({ spec: 'IA.md' })).toEqual(checks);
});

test("neither a branch's own report nor one about an earlier text finishes a specification", async () => {
  const tasks = createTasks();
  await tasks.confirm('IA.md', 'old');
  tasks.report('IA.md');
  await tasks.confirm('IA.md', 'new');
  tasks.branch();
  expect(await tasks.checks()).toEqual(['new']);
  tasks.report('IA.md');
  tasks.commit();
  expect(await tasks.checks()).toEqual(['new']);
});

test("the change's own specification comes before the root's, and two are refused", async () => {
  const tasks = createTasks();
  await tasks.confirm('IA.md');
  tasks.branch();
  tasks.write({ [B]: spec() });
  await tasks.confirm(A);
  expect(await tasks.trusted()).toMatchObject({
    contract: { path: A },
    choiceNotes: [expect.stringContaining(`${B} is not confirmed`), expect.stringContaining(`${A} applies`)],
  });
  await tasks.confirm(B);
  await expect(tasks.trusted()).rejects.toThrow(`${A}, ${B}. Name one, or pass --no-spec`);
  expect([await tasks.checks({ spec: B }), await tasks.checks({ noSpec: true })]).toEqual([[B], null]);
});

test('a task that was merged as a plan grades only the branch that reports on it', async () => {
  const tasks = createTasks();
  for (const path of [A, B]) await tasks.confirm(path);
  tasks.branch();
  tasks.remove(B);
  tasks.commit({ 'specs/a/REVIEW.md': 'My own notes.\n' });
  expect(await tasks.checks()).toBe(null);
  tasks.report(A, false);
  tasks.commit();
  expect(await tasks.checks()).toEqual([A]);
});

test("a program is one specification, and keeps the base's checks of a piece that the branch alters", async () => {
  const tasks = createTasks();
  for (const path of ['specs/shop/IA.md', 'specs/shop/cart/IA.md']) await tasks.confirm(path, `old ${path}`);
  tasks.branch();
  await tasks.confirm('specs/shop/cart/IA.md', 'easy');
  tasks.report('specs/shop/IA.md');
  tasks.commit();
  expect(await tasks.checks()).toEqual(['old specs/shop/IA.md', 'old specs/shop/cart/IA.md']);
  await expect(tasks.task()).rejects.toThrow('veriloop run specs/shop');
});

test('a task is no piece of a program, even beside a specs/IA.md', async () => {
  const tasks = createTasks();
  for (const path of ['specs/IA.md', A]) await tasks.confirm(path);
  expect(programOf(tasks.root, A)).toBe(null);
});

test("run and confirm take the root's specification until it is met, and then the one that is left", async () => {
  const tasks = createTasks();
  expect(await tasks.task()).toBe('IA.md');
  for (const path of ['IA.md', A]) await tasks.confirm(path);
  expect(await tasks.task()).toBe('IA.md');
  tasks.report('IA.md');
  expect(await tasks.task()).toBe(A);
  tasks.write({ [B]: spec() });
  expect([await tasks.task(), await tasks.task('confirm')]).toEqual([A, B]);
  await tasks.confirm(B);
  await expect(tasks.task()).rejects.toThrow(`unfinished: ${A}, ${B}`);
  tasks.branch();
  await tasks.confirm(B, 'other');
  expect(await tasks.task()).toBe(B);
  for (const path of [A, B]) tasks.report(path);
  tasks.commit();
  tasks.git('branch', '-f', 'main');
  await expect(tasks.task()).rejects.toThrow('Every specification is finished');
});

test('a specification is known to be named, and to be confirmed here only if every version of it was', async () => {
  const tasks = createTasks();
  vi.stubEnv('VERILOOP_STATE_DIR', temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const origin = async (request?) => {
    const { isSpecNamed, isSpecConfirmedHere } = await tasks.trusted(request);
    return [isSpecNamed, isSpecConfirmedHere];
  };
  const old = await tasks.confirm('IA.md', 'old');
  tasks.branch();
  expect(await origin()).toEqual([false, false]);
  expect(await origin({ spec: 'IA.md' })).toEqual([true, false]);
  noteConfirmation(stateDir(tasks.root), old);
  expect(await origin({ spec: 'IA.md', isPicked: true })).toEqual([false, true]);
  await tasks.confirm('IA.md', "a stranger's");
  tasks.commit();
  expect(await origin()).toEqual([false, false]);
});

test('a branch does not escape an unfinished specification by moving it', async () => {
  const tasks = createTasks();
  await tasks.confirm(A);
  tasks.branch();
  tasks.git('mv', 'specs/a', 'specs/b');
  await tasks.confirm(B, 'true');
  tasks.commit();
  await expect(tasks.trusted()).rejects.toThrow('several specifications');
});
