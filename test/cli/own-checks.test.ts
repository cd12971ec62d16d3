import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findSandbox } from '../../scripts/evidence/sandbox.ts';
import { useFakeClis } from '../agents/fake-cli.ts';
import { createLoop, finding, finds, RIGHT, STUB, spec, WRONG } from '../fixtures/loop.ts';
import { createStage } from '../fixtures/stage.ts';
import { temporaryFolder } from '../workspace/project.ts';

/** A test script that prints TAP, from names and the commands that have to succeed. */
const suite = (tests) => {
  const lines = Object.entries(tests).map(
    ([name, command], index) =>
      `if ${command}; then echo "ok ${index + 1} - ${name}"; else echo "not ok ${index + 1} - ${name}"; red=1; fi`,
  );
  return { 'test/run.sh': `echo "TAP version 13"\n${lines.join('\n')}\necho "1..${lines.length}"\nexit \${red:-0}\n` };
};
const TESTS = { starts: 'true', 'adds two numbers': 'test "$(sh add.sh 2 3)" = 5' };
const DECLARED = { Makefile: '.PHONY: test\ntest:\n\t@sh test/run.sh\n' };
const CONFIGURED = { checks: ['sh test/run.sh'] };
const TIDIED = { 'add.sh': 'sum=$(($1 + $2))\necho $sum\n' };
const NOT_CI = { env: { CI: '' } };
const once = 'test -e "$OUT/flaked" || { touch "$OUT/flaked"; false; }';
const hasSandbox = (await findSandbox()) !== null;

const branch = (change, tests = TESTS, more = {}) =>
  createStage({ files: { ...RIGHT, ...suite(tests) }, config: CONFIGURED, change, ...more });
const check = (stage, flags = [], options = {}) => stage.cli(['check', '--json', ...flags], options);

test.each(['check', 'review'])(
  'with no specification, %s runs what the base declares, and names the test that a branch broke',
  async (command) => {
    const stage = await createStage({
      files: { ...RIGHT, ...DECLARED, ...suite(TESTS) },
      change: { ...WRONG, Makefile: 'all:\n' },
    });
    expect((await stage.cli([command])).exit).toBe(1);
    stage.write(DECLARED);
    const { exit, stdout } = await stage.cli([command]);
    expect([exit, stdout]).toEqual([1, expect.stringMatching(/make test[\s\S]*✗ adds two numbers/)]);
    expect(stdout).toContain('(regression)');
    stage.write(TIDIED);
    expect((await stage.cli([command])).exit).toBe(0);
  },
);

test.each([
  [['--no-checks'], CONFIGURED, 'because of --no-checks'],
  [[], {}, 'none was found'],
])('with %j and %j, the first line says that no check ran', async (flags, config, why) => {
  const stage = await branch(WRONG, TESTS, { config });
  for (const command of ['check', 'review']) {
    const { exit, stdout } = await stage.cli([command, ...flags]);
    expect([exit, stdout.split('\n')[0]]).toEqual([0, expect.stringContaining(why)]);
  }
});

test('a pass under --no-checks does not stand for a review with them, and --no-checks closes no red check', async () => {
  const stage = await branch(WRONG);
  expect([
    (await stage.review('--no-checks')).exit,
    (await stage.review()).exit,
    (await stage.review('--no-checks')).exit,
  ]).toEqual([0, 1, 1]);
  expect(stage.calls()).toHaveLength(1);
});

test('a test that is red on the base too is named and not blamed, and hides no new failure', async () => {
  const stage = await branch(TIDIED, { ...TESTS, ancient: 'false' });
  expect(await check(stage)).toMatchObject({
    exit: 0,
    json: { notes: expect.arrayContaining([expect.stringMatching(/base too.*"ancient"/)]) },
  });
  stage.write(WRONG);
  const { exit, json } = await check(stage);
  expect([exit, json.findings[0].trigger.split('\n')[0]]).toEqual([
    1,
    'Exit 1, expected 0. Failed: "adds two numbers".',
  ]);
});

test('an old failure does not excuse a test whose name only ends like its own', async () => {
  const stage = await branch(WRONG, { starts: 'true', adds: 'false', 'Money.adds': TESTS['adds two numbers'] });
  const { exit, json } = await check(stage);
  expect([exit, json.findings[0].trigger]).toEqual([1, expect.stringContaining('Failed: "Money.adds".')]);
});

test('an old failure does not excuse a run that ends before its other tests', async () => {
  const stage = await branch(suite({ ancient: 'false' }), { ancient: 'false', ...TESTS });
  expect((await check(stage)).exit).toBe(1);
});

test('a test that the change breaks is not excused by a flake on the base', async () => {
  const stage = await branch(WRONG, { starts: 'true', adds: `{ ${TESTS['adds two numbers']} && { ${once}; }; }` });
  expect(await check(stage)).toMatchObject({ exit: 1, json: { findings: [{ rests_on: 'regression' }] } });
});

const manifest = (dependencies, version = '1.0.0') => ({ 'package.json': JSON.stringify({ version, dependencies }) });

test.each([
  ['upgrades a package', manifest({ pad: '2' }), 1],
  ['changes a lock alone', { 'uv.lock': 'url = "pad-2.whl"\n' }, 1],
  ['adds a package and makes a release', manifest({ pad: '1', more: '1' }, '1.1.0'), 0],
])('with a test that is red on both sides, a change that %s exits as it should', async (_, change, exit) => {
  const files = {
    ...manifest({ pad: '1' }),
    'uv.lock': 'url = "pad-1.whl"\n',
    ...suite({ starts: 'true', pads: 'false' }),
  };
  const result = await check(await branch(change, TESTS, { files }));
  expect([result.exit, /this change replaces in/.test(result.json.notes)]).toEqual([exit, exit === 1]);
});

test('the base is not imported from the worktree by an environment that a check names', async () => {
  const env = temporaryFolder();
  const calc = (sum) => ({ 'src/calc.py': `five = ${sum}\n` });
  const stage = await createStage({
    files: {
      'pyproject.toml': '',
      ...calc('2 + 3'),
      ...suite({ starts: 'true', adds: '$1 -Bc "import calc; assert calc.five == 5"' }),
    },
    config: { checks: [`sh test/run.sh ${env}/bin/python`] },
    change: calc('2 - 3'),
  });
  execFileSync('python3', ['-m', 'venv', '--without-pip', env]);
  writeFileSync(`${env}/lib/${readdirSync(`${env}/lib`)[0]}/site-packages/calc.pth`, `${stage.root}/src\n`);
  expect(await check(stage)).toMatchObject({ exit: 1, json: { findings: [{ rests_on: 'regression' }] } });
});

test('where the only check has no test, the first line says that none counts', async () => {
  const stage = await branch(WRONG, TESTS, { config: { checks: ['node --test'] } });
  for (const command of ['check', 'review']) {
    const { exit, stdout } = await stage.cli([command]);
    expect([exit, stdout.split('\n')[0]]).toEqual([0, expect.stringContaining('No check counts')]);
    expect(stdout).not.toContain('left to a reviewer');
  }
});

test('a flaky test that the change adds is not closed by a green run of the same files', async () => {
  const stage = await branch(suite({ ...TESTS, moody: `{ ${once}; }` }));
  expect([(await stage.review()).exit, (await check(stage)).exit]).toEqual([1, 1]);
  stage.write(suite({ ...TESTS, moody: 'true' }));
  expect((await check(stage)).exit).toBe(0);
});

test('a suite that cannot run on either side pauses', async () => {
  const stage = await branch(TIDIED, TESTS, { config: { checks: ['no-such-runner'] } });
  expect(await check(stage)).toMatchObject({
    exit: 3,
    json: { paused: 'setup', message: expect.stringContaining('proves nothing') },
  });
});

test('a test that is red once is called flaky, and fails only the change that wrote it', async () => {
  const old = await branch(TIDIED, { ...TESTS, moody: `{ ${once}; }` });
  expect(await check(old)).toMatchObject({
    exit: 0,
    json: { findings: expect.arrayContaining([expect.objectContaining({ guard: 'flaky', failed: false })]) },
  });
  const added = await branch(suite({ ...TESTS, moody: `{ ${once}; }` }));
  expect(await check(added)).toMatchObject({
    exit: 1,
    json: {
      findings: expect.arrayContaining([expect.objectContaining({ title: 'The change adds a flaky test: "moody"' })]),
    },
  });
});

const withSuite = (scope) => spec('- AC-1: It adds.\n  Check: `sh test/run.sh`', scope);

test('a flake in a run refutes no claim and uses no iteration', async () => {
  const loop = await createLoop({
    files: { ...STUB, ...suite({ ...TESTS, moody: `{ grep -q todo add.sh || ${once}; }` }) },
    ia: withSuite(),
  });
  const { json, stderr } = await loop.run('--no-prd');
  expect([json.exit_reason, loop.record().iterations.length]).toEqual(['goal_met', 1]);
  expect(stderr).not.toContain('claim was false');
  expect(loop.read('REVIEW.md')).toContain('flaky');
});

test('under a specification, an old failure is named at the start and in the stop, with the way out', async () => {
  const loop = await createLoop({ files: { ...STUB, ...suite({ ...TESTS, ancient: 'false' }) }, ia: withSuite() });
  const { json, stderr } = await loop.run();
  expect(stderr).toMatch(/red at the start: .*"ancient"/);
  expect(json.decision).toMatch(/start too: "ancient"\..*Known failures:/);
  expect(json.decision).not.toContain('accept');
});

test.each([
  '- Known failures: `ancient`',
  '**Known failures:**\n- ancient',
  '- Known failures:\n  - `ancient` (see the tracker)',
])('%j waives that test, for workers too', async (bound) => {
  const reported = {
    criterion: 'AC-1',
    kind: 'command',
    check: 'sh test/run.sh',
    exit_code: 1,
    result: 'pass',
    evidence: 'Only ancient fails.',
  };
  const loop = await createLoop({
    files: { ...STUB, ...suite({ ...TESTS, ancient: 'false' }) },
    ia: withSuite(`One file.\n\n${bound}`),
    developer: { write: RIGHT, reply: { checks: [reported] } },
  });
  expect((await loop.run('--no-prd')).json.exit_reason).toBe('goal_met');
  expect(loop.calls('developer')[0].brief).toContain('known to fail');
  expect((await loop.cli(['validate'])).exit).toBe(0);
});

const REACHES_OUT = {
  ...RIGHT,
  ...DECLARED,
  ...suite({ ...TESTS, reaches: '{ touch "$OUT/reached" 2> /dev/null || true; }' }),
};

test.runIf(hasSandbox)('a command that was found runs in the sandbox, unless the user agrees', async () => {
  const stage = await createStage({ files: REACHES_OUT, change: TIDIED });
  const reached = () => existsSync(`${stage.out}/reached`);
  expect([(await check(stage, [], NOT_CI)).exit, reached()]).toEqual([0, false]);
  expect([(await check(stage, ['--checks'], NOT_CI)).exit, reached()]).toEqual([0, true]);
});

test.runIf(hasSandbox)("with no check to agree to, setup runs in the sandbox for a reviewer's command", async () => {
  const stage = await createStage({
    config: { setup: 'touch "$OUT/reached" || true' },
    reviewer: finds(finding('Slow', 'major', { repro: 'false' })),
  });
  const { json } = await stage.cli(['review', '--no-checks', '--json'], NOT_CI);
  expect([json.findings[0].rests_on, existsSync(`${stage.out}/reached`)]).toEqual(['reproduced', false]);
});

test.runIf(hasSandbox)(
  'checks that cannot pass in the sandbox are exit 2, naming both flags, and the review is not paid for twice',
  async () => {
    const stage = await createStage({
      files: { ...RIGHT, Makefile: 'test:\n\t@test -e "$$OUT/plan.json"\n' },
      change: TIDIED,
    });
    expect(await stage.cli(['review'], NOT_CI)).toMatchObject({
      exit: 2,
      stderr: expect.stringMatching(/--checks.*--no-checks/),
    });
    expect((await stage.cli(['review', '--checks'], NOT_CI)).exit).toBe(0);
    expect(stage.calls()).toHaveLength(1);
  },
);

test('where no sandbox starts, nothing of the branch runs without consent', async () => {
  const stage = await createStage({ files: REACHES_OUT, change: TIDIED });
  useFakeClis();
  expect(await check(stage, [], NOT_CI)).toMatchObject({
    exit: 2,
    stderr: expect.stringMatching(/No sandbox[\s\S]*--checks.*--no-checks/),
  });
  expect(existsSync(`${stage.out}/reached`)).toBe(false);
});
