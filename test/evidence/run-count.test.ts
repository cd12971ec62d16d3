import { readdirSync } from 'node:fs';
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
  expect(readdirSync(join(first.repository.stateDir, 'green-runs'))).toHaveLength(64);
});
