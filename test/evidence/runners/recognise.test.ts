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

function recognise(text, command = './suite', size = text.length) {
  const recogniser = recogniseTests(command);
  const write = recogniser.openStream();
  for (let at = 0; at < text.length; at += size) write(text.slice(at, at + size));
  return recogniser.end();
}

test.each(named(/-(mixed|colour|verbose|quiet)$|mocha-tap/))('counts the tests in %s', (name) => {
  expect(recognise(outputs[name])).toMatchObject({ passed: 2, failed: 1, skipped: 1 });
});

test.each(named(/-(filtered|empty|collect|skipped)$|node.*-exit/))('finds that no test passed in %s', (name) => {
  expect(recognise(outputs[name])?.passed).toBe(0);
});

test.each(named(/-verbose$|^(node|jest|mocha|tape|cargo).*-mixed/))('names the tests in %s', (name) => {
  expect(
    recognise(outputs[name])
      .names.passed.map((each) => each.toLowerCase().replace(/^test_?/, ''))
      .sort(),
  ).toEqual(['adds', 'carries']);
});

test('a runner that prints no summary passed no test, unless its output was sent elsewhere', () => {
  expect(recognise('', 'python3 -m pytest -q')?.passed).toBe(0);
  expect(recognise('> mocha\n  ✔ adds\n', 'npm test')?.passed).toBe(0);
  for (const command of ['pytest > log', 'jest --version', 'grep jest package.json'])
    expect(recognise('ok\n', command)).toBeNull();
});

test('several runs add up, however the stream is cut', () => {
  const alone = Object.fromEntries(Object.entries(outputs).map(([name, text]) => [name, recognise(text).passed]));
  const runs = fc.array(fc.constantFrom(...Object.keys(outputs)), { minLength: 1, maxLength: 3 });
  const property = fc.property(runs, fc.integer({ min: 20, max: 900 }), (names, size) => {
    const passed = names.reduce((sum, name) => sum + alone[name], 0);
    return recognise(names.map((name) => outputs[name]).join(''), './suite', size).passed === passed;
  });
  fc.assert(property, { seed: 1, numRuns: RUNS });
});
