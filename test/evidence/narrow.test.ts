import { expect, test } from 'vitest';
import { listSuites, runNarrowly } from '../../scripts/evidence/narrow.ts';
import { readTreeFile } from '../../scripts/workspace/trees.ts';
import { createScratch } from './scratch-checkout.ts';

/** The texts that `others` have in the tree on which `focus` is run. */
async function narrow(others, focus, only?) {
  const scratch = await createScratch(others, focus);
  const texts = [];
  const run = async (tree) => {
    for (const path of Object.keys(others)) texts.push(await readTreeFile(scratch.repository, tree, path));
    return [];
  };
  await runNarrowly({ scratch, runner: { run } }, scratch.target.candidate, Object.keys(focus), ['make test'], {
    only,
  });
  return texts;
}

test('the other files of a Go package stay, and their tests run unless it has only gained some', async () => {
  const go = (...names) => `package p\n${names.map((name) => `func ${name}(t *testing.T) {}\n`).join('')}`;
  const others = { 'p/b_test.go': go('TestMain', 'TestOther', 'TestShared'), 'q/c_test.go': go('TestC') };
  const focus = { 'p/a_test.go': `${go('TestA')}var _ = TestShared\n` };
  expect(await narrow(others, focus)).toEqual([others['p/b_test.go'], null]);
  expect(await narrow(others, focus, new Map([['p/a_test.go', ['TestA']]]))).toEqual([
    go('TestMain', '_TestOther', 'TestShared'),
    null,
  ]);
});

test('a file that declares tests for others is a helper, and no suite', async () => {
  const scratch = await createScratch(
    {
      'test/a.test.ts': "test('a', () => {});\nexport {};\n",
      'test/shared.js': 'exports.inZone = (name, run) => {\n  test(name, run);\n};\n',
      'tests/test_base.py': 'class Shared:\n    def test_a(self): pass\n',
      'tests/test_list.py': 'from .test_base import Shared\ndef test_b(): pass\n',
    },
    {},
  );
  expect(await listSuites(scratch, scratch.target.base)).toEqual(['test/a.test.ts', 'tests/test_list.py']);
});

test('a Python file that other suites import is taken out with them', async () => {
  const body = 'def test_a(): pass\n';
  const others = { 'tests/test_base.py': body, 'tests/test_list.py': `from .test_base import *\n${body}` };
  expect(await narrow(others, { 'tests/test_new.py': body })).toEqual([null, null]);
});

test('of the package scripts, only the steps that lint are taken out', async () => {
  const manifest = (lint, test) =>
    JSON.stringify(
      { name: 'eslint', scripts: { lint, test, build: 'prettier -w out' }, keywords: ['eslint'] },
      null,
      2,
    );
  const before = manifest('eslint "src/**" && tsc', 'xo && eslint-remote-tester && ava && prettier -c . | tee');
  expect(await narrow({ 'package.json': before }, { 'a.test.js': '' })).toEqual([
    manifest('true && tsc', 'true && eslint-remote-tester && ava && prettier -c . | tee'),
  ]);
});
