import { expect, test } from 'vitest';
import { diffText } from '../../scripts/workspace/diff.ts';
import { parseDiff } from '../../scripts/workspace/parse-diff.ts';
import { createProject } from './project.ts';

test('a diff is split into files and hunks without loss, even where the content looks like a diff', async () => {
  const project = createProject({ a: 'one\ntwo\nthree\n', 'b.bin': '\0' });
  project.write({ a: 'diff --git a/x b/x\n@@ -7 +7 @@\r@@ -8 +8 @@\none\ntwo\n', 'b.bin': '\0\0', c: 'no newline' });
  const { repo, base, candidate } = await project.freeze();
  const diff = await diffText(repo, base, candidate, { context: 0 });

  const files = [...parseDiff(diff)];
  expect(files.flatMap(({ header, hunks }) => [header, ...hunks.map(({ text }) => text)]).join('')).toBe(diff);
  expect(files.map(({ hunks }) => hunks)).toMatchObject([
    [
      { oldStart: 0, oldLines: 0, newStart: 1, newLines: 2 },
      { oldStart: 3, oldLines: 1, newStart: 4, newLines: 0 },
    ],
    [],
    [{ oldStart: 0, oldLines: 0, newStart: 1, newLines: 1 }],
  ]);
});
