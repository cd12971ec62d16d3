import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun, storeRun } from '../../scripts/evidence/stored-runs.ts';
import { createLoop, spec } from '../fixtures/loop.ts';
import { createScratch } from './scratch-checkout.ts';

const FILES = 8;
const suite = (body) =>
  `require('fs').appendFileSync(process.env.OUT + '/ran', '.');\nconst { test } = require('node:test'), { equal } = require('assert'), f = require('../f.js');\n${body}\n`;
const suites = Array.from({ length: FILES }, (_, n) => [
  `test/n${n}.test.js`,
  suite(`test('n${n}', () => equal(f(1), 1));`),
]);

test('check runs a suite at most 2.5 times, and 1.5 times once only the source has changed', async () => {
  const files = {
    'f.js': 'module.exports = (x) => x;\n',
    '.gitignore': 'node_modules\n',
    ...Object.fromEntries(suites),
  };
  const loop = await createLoop({ files, ia: spec('- AC-1: It works.\n  Check: `node --test`') });
  const count = async (change) => {
    const before = loop.noted('ran')?.length ?? 0;
    loop.write(change);
    expect((await loop.cli(['check'])).exit).toBe(0);
    return (loop.noted('ran').length - before) / FILES;
  };
  const [path, text] = suites[0];
  const feature = {
    'node_modules/a/package.json': '{}',
    'f.js': 'module.exports = (x) => x * x;\n',
    [path]: `${text}test('two', () => equal(f(2), 4));\n`,
  };
  expect(await count(feature)).toBeLessThanOrEqual(2.5);
  expect(await count({ 'f.js': 'module.exports = (x) => x ** 2;\n' })).toBeLessThanOrEqual(1.5);
});

test('a test that failed without the change is not tried again until the tests change', async () => {
  const check = 'sh -c \'grep -o "old\\|new" f.js >> "$OUT/trees"\'; node --test';
  const files = { 'f.js': 'module.exports = (x) => x; // old\n', ...Object.fromEntries(suites.slice(0, 2)) };
  const loop = await createLoop({ files, ia: spec(`- AC-1: It works.\n  Check: \`${check}\``) });
  const checkWith = async (change) => {
    const before = loop.noted('trees').length;
    loop.write(change);
    const { exit } = await loop.cli(['check']);
    return { exit, ranOnOldSource: loop.noted('trees').slice(before).includes('old') };
  };
  const source = (body) => ({ 'f.js': `module.exports = (x) => ${body}; // new\n` });
  const tested = (input, output) => ({
    'test/new.test.js': suite(`test('new', () => equal(f(${input}), ${output}));`),
  });
  expect(await checkWith({ ...source('x * x'), ...tested(2, 4) })).toEqual({ exit: 0, ranOnOldSource: true });
  expect(await checkWith(source('x ** 2'))).toEqual({ exit: 0, ranOnOldSource: false });
  expect(await checkWith(tested(0, 0))).toEqual({ exit: 1, ranOnOldSource: true });
  expect((await checkWith({})).exit).toBe(1);
});

test('a linter in the test script runs only with the whole suite', async () => {
  const scripts = { pretest: 'npm run lint', lint: 'eslint "*.js" && echo', test: 'node --test && prettier -c .' };
  const files = {
    'f.js': 'module.exports = (x) => x;\n',
    '.gitignore': 'node_modules\n',
    'package.json': JSON.stringify({ scripts }, null, 2),
    ...Object.fromEntries(suites.slice(0, 1)),
  };
  const loop = await createLoop({ files, ia: spec('- AC-1: It works.\n  Check: `npm test`') });
  for (const name of ['eslint', 'prettier']) {
    loop.write({ [`node_modules/.bin/${name}`]: `#!/bin/sh\necho ${name} >> "$OUT/linted"\n` });
    chmodSync(loop.path(`node_modules/.bin/${name}`), 0o755);
  }
  const [path, text] = suites[0];
  loop.write({ 'f.js': 'module.exports = (x) => x * x;\n', [path]: `${text}test('two', () => equal(f(2), 4));\n` });
  expect((await loop.cli(['check'])).exit).toBe(0);
  expect(loop.noted('ran')).toHaveLength(5);
  expect(loop.noted('linted')).toBe('eslint\nprettier\n'.repeat(2));
});

test('of a Python file that only gains a test, just that test runs in the experiments', async () => {
  const method = (name, input, output) =>
    `    def test_${name}(self):\n        print('${name}', file=open(os.environ['OUT'] + '/ran', 'a'))\n        self.assertEqual(f(${input}), ${output})\n\n`;
  const file = (...methods) =>
    `import os, unittest\nfrom f import f\n\nclass T(unittest.TestCase):\n${methods.join('')}`;
  const files = { 'f.py': 'f = lambda x: x\n', '.gitignore': '__pycache__\n', 'test_f.py': file(method('old', 1, 1)) };
  const loop = await createLoop({ files, ia: spec('- AC-1: It works.\n  Check: `python3 -m unittest discover -v`') });
  loop.write({ 'f.py': 'f = lambda x: x * x\n', 'test_f.py': file(method('new', 2, 4), method('old', 1, 1)) });
  expect((await loop.cli(['check'])).exit).toBe(0);
  expect(loop.noted('ran').trim().split('\n')).toEqual(['new', 'old', 'old', 'new']);

  loop.write({ 'test_f.py': file(method('new', 0, 0), method('old', 1, 1)) });
  expect((await loop.cli(['check'])).stdout).toContain('The checks pass without the change');
});

test('only green results of the base are kept for the next command, under like conditions, and not without bound', async () => {
  const first = await createScratch({ a: '1' }, { a: '2' });
  const next = { ...first, cwd: `${first.cwd}-next` };
  const { base, candidate } = first.target;
  const store = (tree, command, isGreen) => storeRun(first, tree, { ran: { command } }, isGreen);
  await Promise.all([store(base, 'green', true), store(base, 'red', false), store(candidate, 'green', true)]);
  expect(await readRun(next, base, 'green')).toEqual({ ran: { command: 'green' } });
  expect(await readRun(next, base, 'red')).toBeNull();
  expect(await readRun(next, candidate, 'green')).toBeNull();
  expect(await readRun({ ...next, confined: true }, base, 'green')).toBeNull();
  expect(await readRun({ ...next, config: { setup: 'make' } }, base, 'green')).toBeNull();

  for (let n = 0; n < 70; n++) await store(base, `command ${n}`, true);
  expect(readdirSync(join(first.repository.stateDir, 'kept-runs'))).toHaveLength(64);
});
