import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recogniseTests } from '../../../scripts/evidence/runners/recognise.ts';

// Captured from the real runners. The suite has two tests that pass, one that fails and one that is skipped.
const folder = new URL('outputs/', import.meta.url);
const outputs = Object.fromEntries(
  readdirSync(folder).map((name) => [name.slice(0, -4), readFileSync(new URL(name, folder), 'utf8')]),
);
const named = (pattern) => Object.keys(outputs).filter((name) => pattern.test(name));
const RUNS = Number(process.env.FUZZ_RUNS ?? 300);

async function recognise(text, command = './suite', size = text.length) {
  const recogniser = recogniseTests(command, '/project');
  const write = recogniser.openStream();
  for (let at = 0; at < text.length; at += size) write(text.slice(at, at + size));
  return (await recogniser.end()).tally;
}

test.each(named(/-(mixed|colour|verbose|quiet)$|mocha-tap/))('counts the tests in %s', async (name) => {
  expect(await recognise(outputs[name])).toMatchObject({ passed: 2, failed: 1, skipped: 1 });
});

test.each(named(/-(filtered|empty|collect|skipped)$|node.*-exit/))('finds that no test passed in %s', async (name) => {
  expect((await recognise(outputs[name]))?.passed).toBe(0);
});

test.each(named(/-verbose$|^(node|jest|mocha|tape|cargo|ava|bun|deno|ctest).*-mixed/))(
  'names the tests in %s',
  async (name) => {
    expect(
      (await recognise(outputs[name])).names.passed.map((each) => each.toLowerCase().replace(/^test_?/, '')).sort(),
    ).toEqual(['adds', 'carries']);
  },
);

test('a runner that prints no summary passed no test, unless its output was sent elsewhere', async () => {
  expect((await recognise('', 'python3 -m pytest -q'))?.passed).toBe(0);
  expect((await recognise('> mocha\n  ✔ adds\n', 'npm test'))?.passed).toBe(0);
  for (const command of ['pytest > log', 'jest --version', 'grep jest package.json'])
    expect(await recognise('ok\n', command)).toBeNull();
});

test('several runs add up, however the stream is cut', async () => {
  const alone = {};
  for (const [name, text] of Object.entries(outputs)) alone[name] = (await recognise(text)).passed;
  const runs = fc.array(fc.constantFrom(...Object.keys(outputs)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(runs, fc.integer({ min: 20, max: 900 }), async (names, size) => {
    const passed = names.reduce((sum, name) => sum + alone[name], 0);
    return (await recognise(names.map((name) => outputs[name]).join(''), './suite', size)).passed === passed;
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
});

const tool = (name) => readFileSync(new URL(`tools/${name}.txt`, import.meta.url), 'utf8');

test.each([
  ['npm', 'npm test --workspaces'],
  ['pnpm', './suite'],
  ['turbo', './suite'],
  ['bun', "bun run --filter '*' test"],
])('counts both packages of a workspace under %s', async (name, command) => {
  expect(await recognise(tool(`${name}-workspaces`), command)).toMatchObject({ passed: 4, failed: 2, skipped: 2 });
});

test.each(['yarn', 'yarn4'])('counts the one package that %s ran', async (name) => {
  expect(await recognise(tool(`${name}-workspaces`))).toMatchObject({ passed: 2, failed: 1, skipped: 1 });
});

test.each(['npm12', 'pnpm', 'yarn', 'bun'])('sees an early exit under %s', async (name) => {
  expect(await recognise(tool(`echo-${name}`))).toMatchObject({ runner: 'mocha', passed: 0, isCutShort: true });
});

test.each(['node-junit', 'maven-report', 'gradle-report'])('reads %s as JUnit XML, if it is whole', async (name) => {
  expect(await recognise(tool(name), './suite', 7)).toMatchObject({ passed: 2, failed: 1, skipped: 1 });
  expect(await recognise(tool(name).slice(0, -10))).toBeNull();
});
