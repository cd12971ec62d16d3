import { existsSync, mkdtempSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCheck } from '../../../scripts/evidence/run-check.ts';
import { recogniseTests } from '../../../scripts/evidence/runners/recognise.ts';
import { writeFolder } from '../../../scripts/workspace/folder.ts';

function recorded(name) {
  const paths = ['outputs', 'tools'].map((folder) => join(import.meta.dirname, folder, `${name}.txt`));
  return readFileSync(paths.find(existsSync), 'utf8');
}

async function failures(text, command, cwd = '/project') {
  const recogniser = recogniseTests(command, cwd);
  recogniser.openStream()(text);
  return (await recogniser.end()).failures;
}

function project(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'veriloop-failures-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFolder(cwd, files);
  return cwd;
}

const run = (command, cwd) => runCheck(command, { cwd, config: {}, signal: new AbortController().signal });
const TYPE_ERROR = "a.ts > TS2322: Type 'string' is not assignable to type 'number'.";

test.each([
  ['node20-tap-mixed', 'node --test', ['n/sum.test.js > sum > breaks']],
  ['node24-tap-mixed', 'node --test', ['n/sum.test.js > sum > breaks']],
  ['node20-spec-mixed', 'node --test', ['n/sum.test.js > sum > breaks']],
  ['node24-spec-mixed', 'node --test', ['n/sum.test.js > sum > breaks']],
  ['tape-mixed', 'tape t/*.js', ['sum']],
  ['vitest-files', 'npx vitest run', ['v/sum.test.mjs > sum > breaks']],
  ['jest-files', 'jest', ['j/sum.test.js > sum > breaks']],
  ['jest-colour', 'tsc && jest', ['j/sum.test.js > sum > breaks']],
  ['mocha-mixed', 'c8 mocha', ['sum > breaks']],
  ['mocha-nested', 'mocha', ['a > b: > c: d', 'a > e', 'top']],
  ['pytest-errors', 'pytest', ['test_a.py::test_e', 'test_a.py::test_p[a - b]', 'test_a.py::test_p[c d]']],
  ['go-subtests', 'go test', ['ex/g > TestA/x_y', 'ex/g > TestB']],
  ['ava-mixed', 'ava', ['breaks']],
  ['bun-mixed', 'bun test', ['sum.test.js > sum > breaks']],
  ['deno-mixed', 'deno test', ['sum_test.js > breaks']],
  ['playwright-mixed', 'playwright test', ['sum.spec.js > sum > breaks']],
  ['pytest-mixed', 'python3 -m pytest', ['test_sum.py::Sum::test_breaks']],
  ['pytest-quiet', 'pytest -q test_sum.py', ['test_sum.py::Sum::test_breaks']],
  ['unittest-mixed', 'python3 -m unittest', ['test_sum.Sum > test_breaks']],
  ['go-failed', 'go test ./...', ['example.test/sum > TestBreaks']],
  ['go-verbose', 'go test -v ./...', ['example.test/sum > TestBreaks']],
  ['cargo-complete', 'cargo test --no-fail-fast', ['breaks']],
  ['ctest-mixed', 'ctest', ['breaks']],
  ['npm-workspaces', 'npm test --workspaces', ['a > sum > breaks', 'b > sum > breaks']],
  ['turbo-workspaces', 'turbo run test --continue', ['a > sum > breaks', 'b > sum > breaks']],
  ['pnpm-workspaces', 'pnpm -r --no-bail test', ['packages/a > sum > breaks', 'packages/b > sum > breaks']],
  ['tsc', 'tsc --noEmit', [TYPE_ERROR, TYPE_ERROR]],
  ['eslint', 'eslint .', ["a.js > no-debugger: Unexpected 'debugger' statement"]],
  ['biome', 'biome check', ['a.js > lint/suspicious/noDebugger: This is an unexpected use of the debugger statement.']],
  [
    'ruff',
    'ruff check',
    ['a.py > F401 `os` imported but unused', 'a.py > I001 Import block is un-sorted or un-formatted'],
  ],
  ['mypy', 'mypy .', [expect.stringMatching(/^a\.py > Incompatible types.*\[assignment\]$/)]],
  ['go-vet', 'go vet ./...', ['a.go > fmt.Printf format %d has arg "x" of wrong type string']],
  ['clippy', 'cargo clippy -- -D warnings', ['src/lib.rs > unneeded `return` statement']],
])('names the failures in %s', async (name, command, names) => {
  expect(await failures(recorded(name), command)).toEqual(names);
});

test('warnings are failures where an option makes them so', async () => {
  expect(await failures(recorded('eslint'), 'eslint --max-warnings 0')).toHaveLength(2);
  expect(await failures(recorded('biome'), 'biome ci --error-on-warnings')).toHaveLength(4);
});

test.each([
  ['ava-unloaded', 'ava'],
  ['bun-unloaded', 'bun test'],
  ['deno-unloaded', 'deno test'],
  ['pytest-collect', 'pytest'],
  ['vitest-unhandled', 'vitest'],
  ['cargo-mixed', 'cargo test'],
  ['mocha-mixed', 'mocha --bail'],
  ['pnpm-stopped', 'pnpm -r test'],
  ['yarn-workspaces', 'yarn workspaces run test'],
  ['turbo-workspaces', 'turbo run test'],
  ['tsc', 'tsc && jest'],
  ['jest-mixed', 'jest unit && jest e2e'],
  ['jest-mixed', './unit.sh && jest e2e'],
  ['jest-mixed', './suite'],
])('names nothing in %s of `%s`, which may hide more', async (name, command) => {
  expect(await failures(recorded(name), command)).toBeUndefined();
});

test.each([
  ['a count that does not match', 'jest-mixed', 'jest', 'Tests:       1 failed', 'Tests:       2 failed'],
  ['no summary', 'mocha-mixed', 'mocha', '1 failing', ''],
  ['no plan', 'tape-mixed', 'tape t', '1..4', ''],
  ['a Go test that exits', 'go-failed', 'go test', 'FAIL\nFAIL\t', 'FAIL\t'],
  ['a package that crashed', 'pnpm-workspaces', 'pnpm -r --no-bail test', /^packages\/b test: .*$/gm, ''],
])('names nothing after %s', async (_, name, command, from, to) => {
  expect(await failures(recorded(name).replace(from, to), command)).toBeUndefined();
});

test('follows scripts, targets and settings to see what a failure kept from running', async () => {
  const scripts = { test: 'npm run lint && mocha', lint: 'eslint .', unit: 'mocha', postunit: 'tsc' };
  const Makefile = 'test: lint\n\t@mocha\n\nall:\n\tmocha\n\n\ttsc\nlint:\n\teslint .\n';
  const cwd = project({ 'package.json': JSON.stringify({ scripts }), Makefile, 'sub/.mocharc.yml': 'bail: true' });
  for (const command of ['npm test', 'pnpm run test', 'make test'])
    expect(await failures(recorded('mocha-mixed'), command, cwd)).toEqual(['sum > breaks']);
  for (const command of ['npm run unit', 'npm test -- --bail', 'make all', 'cd sub && mocha'])
    expect(await failures(recorded('mocha-mixed'), command, cwd)).toBeUndefined();
  expect(await failures(recorded('eslint'), 'npm test', cwd)).toBeUndefined();
});

test.each([
  ['maven', 'mvnw'],
  ['gradle', 'gradlew'],
])('reads the reports that %s wrote, and no older one', async (name, program) => {
  const report = recorded(`${name}-report`);
  const script = '#!/bin/sh\nsleep 0.05; cat report > out/TEST-new.xml; cat log; exit 1';
  const cwd = project({ [program]: script, log: recorded(name), report, 'out/TEST-old.xml': report });
  utimesSync(join(cwd, 'out/TEST-old.xml'), 1, 1);
  expect(await run(`chmod +x ./*w; ./${program} test`, cwd)).toMatchObject({
    tests: { runner: 'JUnit XML', passed: 2, failed: 1, skipped: 1 },
    failures: ['app.SumTest > breaks'],
  });
});

test('a real run gives the same names in any folder, and none if a file does not load', async () => {
  const source = `const { test } = require('node:test');
    test('outer', async (t) => { await t.test('inner', () => { throw 1; }); });
    for (const _ of [1, 2]) test('twice', () => { throw 1; });`;
  const cwd = project({ 'a.test.js': source });
  const names = ['a.test.js > outer > inner', 'a.test.js > twice', 'a.test.js > twice'];
  for (const reporter of ['tap', 'spec'])
    expect((await run(`node --test --test-reporter=${reporter}`, cwd)).failures).toEqual(names);
  writeFolder(cwd, { 'b.test.js': 'throw 1' });
  expect(await run('node --test', cwd)).not.toHaveProperty('failures');
});
