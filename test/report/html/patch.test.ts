import { expect, test } from 'vitest';
import { readPatch } from '../../../scripts/report/html/patch.ts';
import { createProject } from '../../workspace/project.ts';

test("every kind of file in git's diff is named, and lines are numbered on both sides", () => {
  const project = createProject();
  project.commit({ 'old name.txt': 'same\n', 'gone.txt': 'bye\n', 'é "q".txt': 'a\n-- b\nc' });
  project.remove('old name.txt');
  project.remove('gone.txt');
  project.commit({ 'new name.txt': 'same\n', 'a.bin': '\0', empty: '', 'é "q".txt': 'a\ndiff --git x\r\nc' });

  const files = readPatch(project.git('diff', '--find-renames', 'HEAD~', 'HEAD'));
  expect(files.map(({ path, remarks }) => [path, ...remarks])).toEqual([
    ['a.bin', 'new file', 'Binary'],
    ['empty', 'new file'],
    ['gone.txt', 'deleted file'],
    ['new name.txt', 'rename from old name.txt'],
    ['é "q".txt'],
  ]);
  expect([...files.at(-1).lines()].slice(1)).toEqual([
    { kind: 'kept', text: 'a', before: 1, after: 1 },
    { kind: 'removed', text: '-- b', before: 2 },
    { kind: 'added', text: 'diff --git x\r', after: 2 },
    { kind: 'kept', text: 'c', before: 3, after: 3 },
  ]);
});

test('a hunk that redaction shortened is still shown', () => {
  const [file] = readPatch('diff --git a/k b/k\n--- a/k\n+++ b/k\n@@ -0,0 +1,9 @@\n+[redacted]\n');
  expect([...file.lines()].at(-1)).toEqual({ kind: 'added', text: '[redacted]', after: 1 });
});
