import { expect, test } from 'vitest';
import { git } from '../../scripts/workspace/git.ts';
import { findEntries, listEntries } from '../../scripts/workspace/index-file.ts';
import {
  changedPaths,
  editTree,
  hasTree,
  listFiles,
  overlayTree,
  readTreeFile,
} from '../../scripts/workspace/trees.ts';
import { createProject } from './project.ts';

test('an overlay takes the named paths from the other tree, or removes them', async () => {
  const project = createProject({ a: 'old', b: 'old', shape: 'file' });
  project.remove('shape');
  project.write({ a: 'new', b: 'new', c: 'new', 'shape/x': 'folder' });
  const { repo, base, candidate } = await project.freeze();
  const mixed = await overlayTree(repo, candidate, base, ['a', 'c', 'shape', 'never-there']);
  expect(await listFiles(repo, mixed)).toEqual(['a', 'b', 'shape']);
  expect(await Promise.all(['a', 'b'].map((path) => readTreeFile(repo, mixed, path)))).toEqual(['old', 'new']);
  expect(await listFiles(repo, await overlayTree(repo, base, null, ['a', 'shape']))).toEqual(['b']);
});

test('a listing can be limited to any number of literal paths', async () => {
  const { repo, base } = await createProject({ a: '', '*': '', 'src/b': '', 'src/c': '' }).freeze();
  const absent = Array.from({ length: 600 }, (_, index) => `src/${index}`);
  expect(await listFiles(repo, base, ['*', ...absent, 'src/c'])).toEqual(['*', 'src/c']);
  expect(await listFiles(repo, base, [])).toEqual([]);
});

test('a listing of many chunks loses no entry, and an overlay takes only the named ones from it', async () => {
  const { repo, base } = await createProject({ a: '' }).freeze();
  const [file] = await listEntries(repo, base);
  const paths = Array.from({ length: 2000 }, (_, index) => `src/${'é'.repeat(40)}\n${index}*`).sort();
  const large = await editTree(
    repo,
    base,
    paths.map((path) => ({ ...file, path })),
  );
  expect((await listEntries(repo, large, ({ path }) => path !== 'a')).map(({ path }) => path)).toEqual(paths);
  expect(await findEntries(repo, large, ['src'])).toEqual([]);
  const some = paths.slice(1, 602);
  expect(await listFiles(repo, await overlayTree(repo, base, large, some))).toEqual(['a', ...some]);
});

test('only a file of the tree can be read', async () => {
  const project = createProject({ 'src/é.js': 'text\n', empty: '' });
  const { repo, base } = await project.freeze();
  const paths = ['./src/é.js', 'empty', 'src', 'absent', '../x', '/etc/passwd', ''];
  const texts = await Promise.all(paths.map((path) => readTreeFile(repo, project.git('rev-parse', 'HEAD'), path)));
  expect(texts).toEqual(['text\n', '', null, null, null, null, null]);
  expect([await hasTree(repo, base), await hasTree(repo, '1'.repeat(40))]).toEqual([true, false]);
});

test('the changes since a name follow that name when it moves', async () => {
  const project = createProject({ a: 'old' });
  project.write({ a: 'new' });
  const { repo, base, candidate } = await project.freeze();
  await git(repo, ['update-ref', 'refs/tags/moving', base]);
  expect(await changedPaths(repo, 'moving', candidate)).toEqual(['a']);
  await git(repo, ['update-ref', 'refs/tags/moving', candidate]);
  expect(await changedPaths(repo, 'moving', candidate)).toEqual([]);
});
