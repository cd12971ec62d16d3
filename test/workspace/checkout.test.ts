import { chmodSync, existsSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { switchFiles, syncCheckout } from '../../scripts/workspace/checkout.ts';
import { createProject, folderAt, temporaryFolder } from './project.ts';

async function setUp(...initArguments) {
  const project = createProject({ 'a.txt': 'old-secret\n', '.gitignore': '*.log\n' }, ...initArguments);
  project.commit({ 'a.txt': 'one\n', 'src/b.txt': 'b\n', '.agent-review/ledger.json': 'ledger-secret' }, 'log-secret');
  project.write({ 'a.txt': 'two\n', 'new.txt': 'new\n' });
  const scratch = folderAt(join(temporaryFolder(), 'checkout'));
  const trees = await project.freeze();
  await syncCheckout(trees.repo, scratch.root, trees);
  return { project, scratch, trees, repo: trees.repo };
}

test.each(['sha1', 'sha256'])('a %s checkout is a clean repository of two commits', async (format) => {
  const { scratch } = await setUp(`--object-format=${format}`);
  expect(scratch.git('log', '--format=%s')).toBe('candidate\nbase');
  expect(scratch.git('status', '--porcelain', '--ignored')).toBe('');
  expect(scratch.git('diff', '--name-only', 'HEAD~1')).toBe('a.txt\nnew.txt');
  expect(scratch.git('fsck', '--unreachable')).toBe('');
});

test('no object shows history, records or an earlier candidate', async () => {
  const { project, scratch, repo } = await setUp();
  for (const text of ['earlier-secret', 'latest']) {
    project.write({ 'a.txt': text });
    await syncCheckout(repo, scratch.root, await project.freeze());
  }
  const objects = scratch.git('cat-file', '--batch-all-objects', '--batch');
  expect(objects).toContain('latest');
  expect(objects).not.toContain('secret');
  expect(scratch.git('reflog') + scratch.git('remote')).toBe('');
});

test('a sync undoes whatever an agent did, and leaves other files unwritten', async () => {
  const { scratch, trees, repo } = await setUp();
  const untouched = statSync(scratch.path('.gitignore')).mtimeMs;
  scratch.commit({ 'a.txt': 'owt\n' });
  scratch.git('config', 'alias.left', 'behind');
  scratch.git('init', '-q', 'nested');
  scratch.git('init', '-q', 'src');
  scratch.write({ 'x.log': '', 'junk/y': '', '.git/hooks/post-checkout': '' });
  scratch.remove('new.txt');
  chmodSync(scratch.path('src/b.txt'), 0o755);
  await syncCheckout(repo, scratch.root, trees);
  expect(scratch.git('status', '--porcelain', '--ignored')).toBe('');
  expect(scratch.git('log', '--format=%s')).toBe('candidate\nbase');
  expect(scratch.read('a.txt')).toBe('two\n');
  expect(scratch.read('.git/config')).not.toContain('behind');
  expect(['.git/hooks', 'src/.git'].map(scratch.path).filter(existsSync)).toEqual([]);
  expect(statSync(scratch.path('.gitignore')).mtimeMs).toBe(untouched);
});

test('a link left in the place of a folder is replaced, not followed', async () => {
  const { scratch, trees, repo } = await setUp();
  const elsewhere = folderAt(join(temporaryFolder(), 'src'));
  renameSync(scratch.path('src'), elsewhere.root);
  symlinkSync(elsewhere.root, scratch.path('src'));
  elsewhere.git('init', '-q');
  await switchFiles(repo, scratch.root, trees.candidate);
  expect(scratch.git('status', '--porcelain')).toBe('');
  expect(elsewhere.read('b.txt')).toBe('b\n');
  expect(existsSync(elsewhere.path('.git'))).toBe(true);
});

test.each([
  ['an edit of the same size', {}, [], { 'src/b.txt': 'c\n' }],
  ['a folder in the place of a file', {}, ['a.txt'], { 'a.txt/x': '' }],
  ['a file in the place of a folder', {}, ['src'], { src: '' }],
  [
    'an attribute that would convert a file',
    { '.gitattributes': '' },
    [],
    { '.gitattributes': '* eol=crlf', '-a': '' },
  ],
  ['an edit to a file with an odd name', { ':(é) *\n': '1' }, [], { ':(é) *\n': '22' }],
])('%s is undone, and can be switched to and from', async (_, committed, removed, written) => {
  const { project, scratch, repo } = await setUp();
  project.commit({ '-a': 'line\n', ...committed });
  const before = await project.freeze();
  await syncCheckout(repo, scratch.root, before);
  for (const folder of [project, scratch]) {
    for (const path of removed) folder.remove(path);
    folder.write(written);
  }
  const after = await project.freeze();
  for (const tree of [before.candidate, after.candidate, before.candidate]) {
    await switchFiles(repo, scratch.root, tree);
    scratch.git('add', '-Af');
    expect(scratch.git('write-tree')).toBe(tree);
  }
});

test('a repository made in a folder goes with that folder', async () => {
  const { project, scratch, repo } = await setUp();
  scratch.git('init', '-q', 'src');
  project.remove('src');
  await syncCheckout(repo, scratch.root, await project.freeze());
  expect(existsSync(scratch.path('src'))).toBe(false);
});

test('switching changes the files and keeps the commits', async () => {
  const { scratch, trees, repo } = await setUp();
  scratch.write({ 'x.log': '' });
  await switchFiles(repo, scratch.root, trees.base);
  expect(scratch.git('diff', 'HEAD~1')).toBe('');
  expect(scratch.git('status', '--porcelain', '--ignored')).toBe('M a.txt\n D new.txt');
  await switchFiles(repo, scratch.root, trees.candidate);
  expect(scratch.git('status', '--porcelain')).toBe('');
});

test('a checkout that was deleted is made again', async () => {
  const { scratch, trees, repo } = await setUp();
  scratch.remove('.');
  await syncCheckout(repo, scratch.root, trees);
  expect(scratch.read('src/b.txt')).toBe('b\n');
});

test('the worktree is never taken for a scratch checkout', async () => {
  const { project, trees, repo } = await setUp();
  await expect(syncCheckout(repo, project.root, trees)).rejects.toThrow('apart from the worktree');
  expect(project.read('new.txt')).toBe('new\n');
});
