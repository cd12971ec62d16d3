import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { REPORT_MARKER } from '../../scripts/workspace/records.ts';
import { takeSnapshot } from '../../scripts/workspace/snapshot.ts';
import { hasTree, listFiles, readTreeFile } from '../../scripts/workspace/trees.ts';
import { createProject, folderAt, temporaryFolder } from './project.ts';

afterEach(() => vi.unstubAllEnvs());

test('a snapshot is the tree that `git add -A` would stage', async () => {
  const project = createProject({
    edited: '1',
    gone: '1',
    'run.sh': '',
    'was-file': '',
    'was-folder/x': '',
    'a/x': '',
  });
  project.write({ '.gitignore': '*.log\n', 'forced.log': '1', '.git/info/exclude': 'private\n', intent: '1' });
  project.git('add', '-f', 'forced.log');
  project.git('add', '-N', 'intent');
  for (const path of ['gone', 'was-file', 'was-folder', 'a']) project.remove(path);
  project.write({ edited: '2', 'forced.log': '2', 'x.log': '', private: '', 'was-file/x': '', 'was-folder': '' });
  project.write({ 'naïve 名前/with "quotes"\n.txt': '', '-rf': '', '*': '', binary: Buffer.from([0, 1, 255]) });
  if (process.platform === 'linux') writeFileSync(Buffer.from(project.path('caf\xe9'), 'latin1'), '');
  symlinkSync('was-file', project.path('a'));
  symlinkSync('nowhere', project.path('dangling'));
  chmodSync(project.path('run.sh'), 0o755);
  const before = project.gitDigest();
  const snapshot = await takeSnapshot(await project.open());
  expect(project.gitDigest()).toBe(before);
  project.git('add', '-A');
  expect(snapshot).toEqual({ commit: project.git('rev-parse', 'HEAD'), tree: project.git('write-tree') });
});

test("records are left out, and a person's own report is not", async () => {
  const report = `${REPORT_MARKER}\r\n# Review`;
  const project = createProject({ '.agent-review/config.json': '{}', 'REVIEW.md': report, 'PRD.md': 'Mine' });
  project.write({ '.agent-review/runs/1': '', 'x/PRD.veriloop.md': report, 'notes.md': report, '*': '', kept: '' });
  const repo = await project.open();
  expect(await listFiles(repo, (await takeSnapshot(repo)).tree)).toEqual(['*', 'PRD.md', 'kept', 'notes.md']);
  expect(await project.changes()).toEqual(['added *', 'added kept', 'added notes.md']);
});

test.each(['--assume-unchanged', '--skip-worktree'])('%s hides neither an edit nor a deletion', async (flag) => {
  const project = createProject({ a: '1', b: '1', c: '1' });
  project.git('update-index', flag, 'a', 'b', 'c');
  project.write({ a: '2' });
  project.remove('b');
  expect(await project.changes()).toEqual(['modified a', 'deleted b']);
});

test('an edit that keeps the size, in the second when the index was written, is still seen later', async () => {
  const nextSecond = () => sleep(1020 - (Date.now() % 1000));
  await nextSecond();
  const project = createProject({ a: '1', gone: '', '.agent-review/config.json': '' });
  project.write({ a: '2' });
  project.remove('gone');
  await nextSecond();
  expect(await project.changes()).toEqual(['modified a', 'deleted gone']);
});

test('files outside a sparse checkout are not deleted', async () => {
  const project = createProject({ 'in/a': '1', 'out/b': '1' });
  project.git('sparse-checkout', 'set', '--cone', '--sparse-index', 'in');
  project.write({ 'in/a': '2' });
  expect(await project.changes()).toEqual(['modified in/a']);
});

test('a conflicted file counts as it is on disk', async () => {
  const project = createProject({ a: 'base' });
  project.git('switch', '-c', 'other');
  project.commit({ a: 'theirs' });
  project.git('switch', 'main');
  project.commit({ a: 'ours' });
  expect(() => project.git('merge', 'other')).toThrow();
  const { repo, candidate } = await project.freeze();
  expect(await readTreeFile(repo, candidate, 'a')).toBe(project.read('a'));
});

test('no hook, filter or index setting writes to .git', async () => {
  const project = createProject({ a: '1', b: '1' });
  project.git('update-index', '--split-index', '--untracked-cache', '--index-version', '4');
  const fire = `touch "${project.path('.git/fired')}"`;
  project.write({ '.gitattributes': '* filter=spy', '.git/hooks/post-index-change': `#!/bin/sh\n${fire}`, a: '2' });
  chmodSync(project.path('.git/hooks/post-index-change'), 0o755);
  project.git('config', 'filter.spy.clean', `${fire}; cat`);
  project.git('config', 'core.fsmonitor', `${fire}; false`);
  const before = project.gitDigest();
  expect(await project.changes()).toEqual(['added .gitattributes', 'modified a']);
  expect(project.gitDigest()).toBe(before);
});

test('line endings that git converts, and globally ignored files, are no change', async () => {
  const project = createProject({ a: 'one\ntwo\n' });
  const home = folderAt(temporaryFolder());
  home.write({ '.gitconfig': '[core]\nautocrlf\nsafecrlf = true\nexcludesFile = ~/ignored', ignored: '*.swp' });
  vi.stubEnv('HOME', home.root);
  project.write({ a: 'one\r\ntwo\r\n', 'a.swp': '', b: 'lf\n' });
  expect(await project.changes()).toEqual(['added b']);
});

test('a linked worktree is read as itself, whatever GIT_DIR says', async () => {
  const project = createProject({ a: '1' });
  const linked = folderAt(join(temporaryFolder(), 'linked'));
  project.git('worktree', 'add', '--detach', linked.root);
  linked.commit({ b: '1' });
  linked.write({ b: '2' });
  const before = project.gitDigest();
  vi.stubEnv('GIT_DIR', project.path('.git'));
  vi.stubEnv('GIT_INDEX_FILE', project.path('.git/index'));
  expect(await linked.changes()).toEqual(['modified b']);
  expect(project.gitDigest()).toBe(before);
});

test('snapshots taken at once agree', async () => {
  const project = createProject({ a: '1' });
  project.write({ a: '2', b: '1' });
  const snapshots = await Promise.all([1, 2, 3, 4].map(async () => takeSnapshot(await project.open())));
  expect(new Set(snapshots.map(({ tree }) => tree)).size).toBe(1);
});

test('a snapshot of staged work outlives a reset and `git gc`', async () => {
  const project = createProject({ a: '1' });
  project.write({ a: 'the only copy' });
  project.git('add', 'a');
  const { repo, candidate } = await project.freeze();
  project.git('reset', '--hard');
  project.git('gc', '--prune=now');
  expect(await hasTree(repo, candidate)).toBe(true);
  expect(await readTreeFile(repo, candidate, 'a')).toBe('the only copy');
});

test('snapshots go on after the commit of an earlier one is pruned', async () => {
  const project = createProject({ a: '1' });
  const repo = await project.open();
  project.commit({ a: '2' });
  await takeSnapshot(repo);
  project.git('reset', '--hard', 'HEAD~1');
  project.git('reflog', 'expire', '--expire=now', '--all');
  project.git('gc', '--prune=now');
  project.write({ a: '2', b: '1' });
  expect(await hasTree(repo, (await takeSnapshot(repo)).tree)).toBe(true);
});
