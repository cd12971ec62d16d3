import { join } from 'node:path';
import { expect, test } from 'vitest';
import { carryDependencies } from '../../scripts/workspace/carry.ts';
import { syncCheckout } from '../../scripts/workspace/checkout.ts';
import { unreproducible } from '../../scripts/workspace/limits.ts';
import { restoreTree } from '../../scripts/workspace/restore.ts';
import { cloneProject, createProject, folderAt, temporaryFolder } from './project.ts';

function withSubmodule() {
  const project = createProject({ a: '1' });
  project.git('submodule', 'add', createProject({ 'lib.js': '1', '.gitignore': 'node_modules' }).root, 'deps/lib');
  project.commit();
  return project;
}

async function limitsOf(project) {
  const { repo, candidate } = await project.freeze();
  return (await unreproducible(repo, candidate)).join('\n');
}

test('an edit inside a submodule is a change, reaches the checkout and can be undone', async () => {
  const project = withSubmodule();
  const before = project.gitDigest();
  expect(await project.changes()).toEqual([]);
  project.write({ 'deps/lib/lib.js': '2', 'deps/lib/node_modules/x/index.js': 'x' });
  expect(await project.changes()).toEqual(['modified deps/lib/lib.js']);
  const { repo, ...trees } = await project.freeze();
  const scratch = folderAt(join(temporaryFolder(), 'checkout'));
  await syncCheckout(repo, scratch.root, trees);
  await carryDependencies(repo, scratch.root, undefined);
  expect(['deps/lib/lib.js', 'deps/lib/node_modules/x/index.js'].map(scratch.read)).toEqual(['2', 'x']);
  await restoreTree(repo, trees.candidate, trees.base);
  expect(project.read('deps/lib/lib.js')).toBe('1');
  expect(project.gitDigest()).toBe(before);
});

test('a commit inside a submodule is a change, and so is its removal', async () => {
  const project = withSubmodule();
  folderAt(project.path('deps/lib')).commit({ 'lib.js': '2' });
  expect(await project.changes()).toEqual(['modified deps/lib/lib.js']);
  project.remove('deps');
  expect(await project.changes()).toEqual(['deleted deps/lib']);
});

test('an empty submodule is named, and files put into it are seen', async () => {
  const clone = cloneProject(withSubmodule());
  expect(await clone.changes()).toEqual([]);
  expect(await limitsOf(clone)).toMatch(/submodules are empty.*deps\/lib/);
  const { repo, ...trees } = await clone.freeze();
  const scratch = folderAt(join(temporaryFolder(), 'checkout'));
  await syncCheckout(repo, scratch.root, trees);
  expect(scratch.git('status', '--porcelain')).toBe('');
  clone.write({ 'deps/lib/lib.js': '2' });
  expect(await clone.changes()).toContain('added deps/lib/lib.js');
});

test('a nested repository counts as a folder, even without a commit', async () => {
  const project = createProject({ a: '1' });
  project.git('init', 'app');
  project.write({ 'app/main.js': '1' });
  expect(await project.changes()).toEqual(['added app/main.js']);
  expect(await limitsOf(project)).toMatch(/nested repositories.*app\//);
});

test('a nested repository in the place of a file is seen', async () => {
  const project = createProject({ app: '1' });
  project.remove('app');
  project.git('init', 'app');
  folderAt(project.path('app')).commit({ 'main.js': '1' });
  expect(await project.changes()).toEqual(['deleted app', 'added app/main.js']);
});

test('a worktree kept inside the worktree is named, and no part of the change', async () => {
  const project = createProject({ a: '1' });
  expect(await limitsOf(project)).toBe('');
  project.git('worktree', 'add', 'trees/other');
  expect(await project.changes()).toEqual([]);
  expect(await limitsOf(project)).toMatch(/other worktrees.*trees\/other/);
});
