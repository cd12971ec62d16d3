import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { syncCheckout } from '../../scripts/workspace/checkout.ts';
import { unreproducible } from '../../scripts/workspace/limits.ts';
import { restoreTree } from '../../scripts/workspace/restore.ts';
import { createProject, folderAt, temporaryFolder } from './project.ts';

const digest = (text) => createHash('sha256').update(text).digest('hex');
const pointer = (text) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${digest(text)}\nsize ${text.length}\n`;

/** The files as Git LFS leaves them: one in its store and the worktree, one in the worktree alone, one nowhere. */
function withLfs() {
  const project = createProject({
    '.gitattributes': '*.bin filter=lfs -text',
    'stored.bin': pointer('stored'),
    'local.bin': pointer('local'),
    'missing.bin': pointer('missing'),
  });
  const id = digest('stored');
  project.write({ [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: 'stored' });
  project.write({ 'stored.bin': 'stored', 'local.bin': 'local' });
  return project;
}

test('LFS content is no change, reaches the checkout, and is named where it is missing', async () => {
  const project = withLfs();
  expect(await project.changes()).toEqual([]);
  const { repo, ...trees } = await project.freeze();
  const scratch = folderAt(join(temporaryFolder(), 'checkout'));
  await syncCheckout(repo, scratch.root, trees);
  expect(['stored.bin', 'local.bin'].map(scratch.read)).toEqual(['stored', 'local']);
  expect(scratch.git('status', '--porcelain')).toBe('');
  expect(await unreproducible(repo, trees.candidate)).toEqual([expect.stringMatching(/LFS.*: missing\.bin\.$/)]);
});

test('an edited LFS file is restored as content, in both directions', async () => {
  const project = withLfs();
  project.write({ 'stored.bin': 'edited' });
  const { repo, base, candidate } = await project.freeze();
  await restoreTree(repo, candidate, base);
  expect(project.read('stored.bin')).toBe('stored');
  await restoreTree(repo, base, candidate);
  expect(project.read('stored.bin')).toBe('edited');
});

test('files under any other filter are named', async () => {
  const project = createProject({ '.gitattributes': '*.ipynb filter=strip', 'a.ipynb': '{}' });
  project.git('config', 'filter.strip.clean', 'cat');
  const { repo, candidate } = await project.freeze();
  expect(await unreproducible(repo, candidate)).toEqual([expect.stringMatching(/filters.*: a\.ipynb\.$/)]);
});
