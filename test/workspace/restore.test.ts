import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { restoreTree } from '../../scripts/workspace/restore.ts';
import { takeSnapshot } from '../../scripts/workspace/snapshot.ts';
import { createProject } from './project.ts';

test('restoring goes both ways and leaves .git and ignored files alone', async () => {
  const project = createProject({ '.gitignore': '*.log', a: '1', 'run.sh': '', 'was-file': '', 'was-folder/x': '' });
  for (const path of ['was-file', 'was-folder']) project.remove(path);
  project.write({ a: '2', 'was-file/x': '', 'was-folder': '', 'new/deep/é': '', 'logs/a': '', 'logs/a.log': 'kept' });
  symlinkSync('a', project.path('link'));
  chmodSync(project.path('run.sh'), 0o755);
  const before = project.gitDigest();
  const { repo, base, candidate } = await project.freeze();
  await restoreTree(repo, candidate, base);
  expect((await takeSnapshot(repo)).tree).toBe(base);
  expect([existsSync(project.path('new')), project.read('logs/a.log')]).toEqual([false, 'kept']);
  await restoreTree(repo, base, candidate);
  expect((await takeSnapshot(repo)).tree).toBe(candidate);
  expect(project.gitDigest()).toBe(before);
});

test.each([
  ['at the path', 'out', 'out'],
  ['in a folder at the path', 'out', 'out/secret'],
  ['where a parent folder goes', 'out/file', 'out'],
])('an ignored file %s stops the restore before anything changes', async (_, wanted, ignored) => {
  const project = createProject({ a: '1' });
  project.write({ [wanted]: 'earlier' });
  const { repo, candidate: earlier } = await project.freeze();
  project.remove('out');
  project.write({ '.gitignore': 'out', [ignored]: 'precious', a: '2' });
  await expect(restoreTree(repo, (await takeSnapshot(repo)).tree, earlier)).rejects.toThrow(`holds: ${ignored}.`);
  expect([ignored, 'a'].map(project.read)).toEqual(['precious', '2']);
});

test('a file that has only become ignored is no obstacle', async () => {
  const project = createProject({});
  project.write({ notes: 'mine' });
  const { repo, candidate: earlier } = await project.freeze();
  project.write({ '.gitignore': 'notes' });
  await restoreTree(repo, (await takeSnapshot(repo)).tree, earlier);
  expect((await takeSnapshot(repo)).tree).toBe(earlier);
});
