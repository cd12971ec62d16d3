import { expect, test } from 'vitest';
import { showChange } from '../../../scripts/report/html/change.ts';

const added = (path) =>
  `diff --git a/${path} b/${path}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,2000 @@\n${`+in ${path}\n`.repeat(2000)}`;

test('a page shows a bounded part of a huge diff, with every file counted and the lines of those that have findings', () => {
  const diff = Array.from({ length: 100 }, (_, index) => added(`f${index}`)).join('');
  const failed = [
    { slug: 's', title: 'Wrong', source: 'review', severity: 'major', failed: true, file: 'f99', line: 7 },
  ];
  const page = showChange({ diff, standing: { failed, warnings: [], accepted: [] } }).source;
  expect(page.length).toBeLessThan(3_000_000);
  expect(page.match(/>\+2000</g)).toHaveLength(100);
  expect(page).toContain('2001 more lines in change.diff');
  expect(page).toMatch(/<i>7<\/i><i>\+<\/i><span>in f99<\/span><\/div><a class="remark/);
});
