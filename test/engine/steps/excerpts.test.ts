import { expect, test } from 'vitest';
import { readExcerpts } from '../../../scripts/engine/steps/excerpts.ts';
import { openRepository } from '../../../scripts/workspace/repository.ts';
import { finding } from '../../report/runs.ts';
import { createProject, temporaryFolder } from '../../workspace/project.ts';

async function treesOf(...texts) {
  const project = createProject();
  const trees = texts.map((text) => {
    project.commit({ 'a.js': text });
    return project.git('rev-parse', 'HEAD^{tree}').trim();
  });
  return { trees, repository: await openRepository(project.root, temporaryFolder()) };
}

test('a finding that stays open keeps its code when an edit moves the line, within a run or across attempts', async () => {
  const { trees, repository } = await treesOf('wrong\n', 'new\nwrong\n');
  const [first, second] = trees.map((tree) => ({
    tree,
    findings: [finding({ file: 'a.js', line: 1, seen_on: tree })],
  }));
  const excerpts = await readExcerpts(repository, [first]);
  expect(excerpts).toMatchObject([{ first_line: 1, lines: ['wrong'] }]);
  expect(await readExcerpts(repository, [first, second])).toEqual(excerpts);
  expect(await readExcerpts(repository, [second], { ...first, excerpts })).toEqual(excerpts);
});

test('a secret is masked in the code and in the fix', async () => {
  const token = `ghp_${'aB3xY7'.repeat(6)}`;
  const { trees, repository } = await treesOf(`const token = "${token}";\n`, 'const token = read();\n');
  const closed = [finding({ file: 'a.js', line: 1, seen_on: trees[0], closed_by: { by: 'recheck', evidence: '' } })];
  const [{ lines, fix }] = await readExcerpts(repository, [{ tree: trees[1], findings: [], closed }]);
  expect(lines).toEqual(['const token = "[redacted]";']);
  expect(fix).toContain('-const token = "[redacted]";\n+const token = read();');
});

test('a place or a snapshot that is not there gives no code, and no error', async () => {
  const { trees, repository } = await treesOf('one\n');
  const gone = { line: 1, file: 'a.js', seen_on: 'f'.repeat(40), closed_by: { by: 'command', evidence: '' } };
  const places = [{ file: 'a.js', line: 2 }, { file: '../a.js' }, { file: '/a.js', line: 1 }, { file: null }, gone];
  const findings = places.map((place, index) => finding({ slug: String(index), ...place }));
  expect(await readExcerpts(repository, [{ tree: trees[0], findings }])).toEqual([]);
});
