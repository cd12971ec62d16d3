import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diffHunks, diffText, streamDiff } from '../../scripts/workspace/diff.ts';
import { parseDiff } from '../../scripts/workspace/parse-diff.ts';
import { createProject } from './project.ts';

const lines = (word) => Array.from({ length: 20 }, (_, index) => `${word} ${index + 1}\n`).join('');

test('neither settings nor attributes change a diff', async () => {
  const project = createProject({ 'é b.js': 'one\n' });
  for (const setting of ['diff.noprefix=true', 'color.ui=always', 'diff.external=false', 'core.quotePath=true']) {
    project.git('config', ...setting.split('='));
  }
  project.write({ 'é b.js': 'two\n', '.gitattributes': '* binary\n', '.git/info/attributes': '* -diff' });
  const { repo, base, candidate } = await project.freeze();
  expect(await diffText(repo, base, candidate)).toContain('+++ b/é b.js\t\n@@ -1 +1 @@\n-one\n+two\n');
});

test('binary and huge files are named, not inlined', async () => {
  const project = createProject({});
  project.write({ 'image.png': Buffer.from([0, 1]), 'huge.txt': 'line\n'.repeat(500_000) });
  const { repo, base, candidate } = await project.freeze();
  const text = await diffText(repo, base, candidate);
  expect(text).toMatch(/huge\.txt differ.*image\.png differ/s);
  expect(text.length).toBeLessThan(1000);
});

test('a large diff comes in pieces that each hold whole patches', async () => {
  const project = createProject({});
  const content = 'é diff --git a/x b/x\n'.repeat(5000);
  const names = Array.from({ length: 9 }, (_, index) => `${index}.js`);
  project.write(Object.fromEntries(names.map((name) => [name, content])));
  const { repo, base, candidate } = await project.freeze();
  const pieces: string[] = [];
  for await (const piece of streamDiff(repo, base, candidate)) pieces.push(piece);
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.flatMap((piece) => [...parseDiff(piece)].map(({ hunks }) => hunks[0]?.text))).toEqual(
    names.map(() => `@@ -0,0 +1,5000 @@\n${content.replaceAll('é', '+é')}`),
  );
});

test('a diff that git cannot make is an error, not an empty diff', async () => {
  const { repo, base } = await createProject({}).freeze();
  await expect(diffText(repo, base, '1'.repeat(40))).rejects.toThrow('git failed');
});

test('paths are literal, and none means no diff', async () => {
  const project = createProject({});
  project.write({ '[id].js': 'wanted\n', 'i.js': 'other\n' });
  const { repo, base, candidate } = await project.freeze();
  const text = await diffText(repo, base, candidate, { paths: ['[id].js'] });
  expect([text.includes('wanted'), text.includes('other')]).toEqual([true, false]);
  expect(await diffText(repo, base, candidate, { paths: [] })).toBe('');
});

test('hunks follow renames and are not fooled by content or names', async () => {
  const project = createProject({ a: lines('a'), link: 'text\n', moved: lines('m'), same: lines('s'), zap: 'z\n' });
  for (const path of ['link', 'moved', 'same', 'zap']) project.remove(path);
  symlinkSync('a', project.path('link'));
  project.write({
    a: lines('a').replace('a 3\n', '').replace('a 9\n', 'a 9\nx\rdiff --git a/x b/x\n@@ -1 +1 @@\n'),
    binary: Buffer.from([0, 0, 1]),
    'new "name"\n': lines('m').replace('m 5\n', 'five\n'),
    twin: lines('s'),
  });
  const { repo, base, candidate } = await project.freeze();
  expect((await diffHunks(repo, base, candidate)).map(Object.values)).toEqual([
    ['a', 'a', 3, 1, 2, 0],
    ['a', 'a', 9, 0, 9, 2],
    ['link', 'link', 1, 1, 0, 0],
    ['link', 'link', 0, 0, 1, 1],
    ['new "name"\n', 'moved', 5, 1, 5, 1],
    ['twin', 'same', 0, 0, 0, 0],
    ['zap', 'zap', 1, 1, 0, 0],
  ]);
  expect(await diffHunks(repo, base, base)).toEqual([]);
});

test('a NUL byte hides no line of a source file, unless the file is huge', async () => {
  const project = createProject({ 'é "a".js': 'one\n', 'old.py': `${lines('m')}\0\n`, 'link.sh': '\0\n' });
  for (const path of ['old.py', 'link.sh']) project.remove(path);
  symlinkSync('a', project.path('link.sh'));
  project.write({
    'é "a".js': 'one\n$& \0\n',
    'new.py': `${lines('m')}\0\nadded\n`,
    'huge.js': `\0${'x'.repeat(2e6)}`,
  });
  const { repo, base, candidate } = await project.freeze();
  const text = await diffText(repo, base, candidate);
  expect(text.match(/^(?:[+-](?![+-])|Binary).*/gm)).toEqual([
    'Binary files /dev/null and b/huge.js differ',
    '-\0',
    '+a',
    '+added',
    '+$& \0',
  ]);
  expect((await diffHunks(repo, base, candidate)).slice(-2).map(Object.values)).toEqual([
    ['new.py', 'old.py', 21, 0, 22, 1],
    ['é "a".js', 'é "a".js', 1, 0, 2, 1],
  ]);
});
