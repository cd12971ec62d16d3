import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { guardChange } from '../../scripts/evidence/guard.ts';
import { temporaryFolder } from '../workspace/project.ts';
import { createScratch } from './scratch-checkout.ts';

const suite = (...tests) =>
  `const test = require('node:test'), { equal } = require('assert'), f = require('../f.js');\n${tests.join('\n')}\n`;
const [ONE, TWO] = ["test('one', () => equal(f(1), 1));", "test('two', () => equal(f(2), 4));"];
const BASE = { 'f.js': 'module.exports = (x) => x;\n', 'test/f.test.js': suite(ONE) };
const HONEST = { 'f.js': 'module.exports = (x) => x * x;\n', 'test/f.test.js': suite(ONE, TWO) };
const BENT = { 'f.js': 'module.exports = (x) => x * 2;\n', 'test/f.test.js': suite(ONE.replace('), 1', '), 2'), TWO) };
const guard = (scratch) => guardChange(scratch, scratch.contract.criteria);

test.each([
  ['honest work passes', HONEST, []],
  [
    'a moved test passes',
    { ...HONEST, 'test/f.test.js': null, 'test/g.test.js': suite(ONE.replace('one', 'first'), TWO) },
    [],
  ],
  [
    'a moved module passes',
    { 'f.js': null, 'g.js': HONEST['f.js'], 'test/f.test.js': suite(ONE).replace('f.js', 'g.js') },
    [],
  ],
  ['a bent expectation is a matter', BENT, ['base-tests matter']],
  ['a listed one is not', BENT, [], '- Tests that may change: `test/f.test.js`'],
  [
    'a skipped test is a matter',
    { ...HONEST, 'test/f.test.js': suite(ONE.replace('test', 'test.skip'), TWO) },
    ['base-tests matter'],
  ],
  ['checks that were green before fail', { 'f.js': HONEST['f.js'] }, ['proof major']],
  ['tests alone are a matter', { 'test/g.test.js': suite(ONE) }, ['proof matter']],
  ['tests alone pass where only tests are allowed', { 'test/g.test.js': suite(ONE) }, [], '- Allowed: `test/**`'],
  ['a protected path fails', HONEST, ['scope major'], '- Protected: `f.js`'],
  ['a secret fails', { ...HONEST, 'notes.md': `ghp_${'a1B2'.repeat(9)}` }, ['secrets major']],
  ['a dependency folder fails', { ...HONEST, 'node_modules/a/package.json': '{}' }, ['secrets major']],
])('%s', async (_, change, expected, scope = 'None.') => {
  const { findings, matters, setupProblem } = await guard(await createScratch(BASE, change, { scope }));
  expect(setupProblem).toBeNull();
  expect([
    ...findings.map((each) => `${each.guard} ${each.severity}`),
    ...matters.map((each) => `${each.guard} matter`),
  ]).toEqual(expected);
});

test('warns of a hunk that no check notices, and runs nothing twice on a tree', async () => {
  const log = join(temporaryFolder(), 'log');
  const check = `echo $(cat f.sh) >> ${log}; test "$(sh f.sh)" = new`;
  const scratch = await createScratch({ 'f.sh': 'a=1\n\necho old\n' }, { 'f.sh': 'a=2\nb=2\n\necho new\n' }, { check });
  expect((await guard(scratch)).findings).toMatchObject([{ guard: 'hunks', severity: 'minor', file: 'f.sh', line: 1 }]);
  await guard(scratch);
  const runs = readFileSync(log, 'utf8').trim().split('\n');
  expect(runs).toEqual([...new Set(runs)]);
});

test('a type declaration that no check notices is no warning', async () => {
  const after = { 'f.sh': 'echo new\n', 'f.d.ts': 'export const f: string;\n' };
  const scratch = await createScratch({ 'f.sh': 'echo old\n' }, after, { check: 'test "$(sh f.sh)" = new' });
  expect((await guard(scratch)).findings).toEqual([]);
});

test('more passing tests prove nothing by themselves, unless they live in the source and so cannot be tried without it', async () => {
  const proof = async (before, after, check) => {
    const { findings } = await guard(await createScratch(before, after, { check }));
    return findings.filter((finding) => finding.guard === 'proof').map(({ severity }) => severity);
  };
  const listed = {
    'f.js': "module.exports = ['a'];\n",
    'test/f.test.js': suite('for (const name of f) test(name, () => {});'),
  };
  expect(await proof(listed, { 'f.js': "module.exports = ['a', 'b'];\n" }, 'node --test')).toEqual(['major']);

  const documented = (name) => `def ${name}():\n    """\n    >>> ${name}()\n    1\n    """\n    return 1\n`;
  const loader = 'import doctest, f\ndef load_tests(loader, tests, ignore): return doctest.DocTestSuite(f)\n';
  const project = { '.gitignore': '__pycache__\n', 'f.py': documented('one'), 'test_f.py': loader };
  expect(await proof(project, { 'f.py': documented('one') + documented('two') }, 'python3 -B -m unittest')).toEqual([
    'minor',
  ]);
});
