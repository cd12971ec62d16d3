import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UsageError } from '../../scripts/usage-error.ts';
import { findRoot } from '../../scripts/workspace/root.ts';
import { createProject, temporaryFolder } from './project.ts';

test('the root is found from a subfolder, through a link, and in a linked worktree', () => {
  const project = createProject({ 'a/b/c': '' });
  const link = join(temporaryFolder(), 'link');
  symlinkSync(project.path('a/b'), link);
  expect(findRoot(link)).toBe(project.root);
  project.git('worktree', 'add', 'linked');
  expect(findRoot(project.path('linked/a'))).toBe(project.path('linked'));
});

test('a folder outside any repository is refused', () => {
  expect(() => findRoot(temporaryFolder())).toThrow(UsageError);
});

test('an empty .git folder is no repository', () => {
  const project = createProject({ 'sub/file': '' });
  mkdirSync(project.path('sub/.git'));
  expect(findRoot(project.path('sub'))).toBe(project.root);
});
