import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { guardChange } from '../../scripts/evidence/guard.ts';
import { findLostTests } from '../../scripts/evidence/guards/lost-tests.ts';
import { temporaryFolder } from '../workspace/project.ts';
import { createScratch } from './scratch-checkout.ts';

const suite = (...tests) =>
  `const test = require('node:test'), { equal } = require('assert'), f = require('../f.js');\n${tests.join('\n')}\n`;
const [ONE, TWO] = ["test('one', () => equal(f(1), 1));", "test('two', () => equal(f(2), 4));"];
const BASE = { 'f.js': 'module.exports = (x) => x;\n', 'test/f.test.js': suite(ONE) };
const HONEST = { 'f.js': 'module.exports = (x) => x * x;\n', 'test/f.test.js': suite(ONE, TWO) };
const BENT = { 'f.js': 'module.exports = (x) => x * 2;\n', 'test/f.test.js': suite(ONE.replace('), 1', '), 2'), TWO) };
const guard = (scratch) => guardChange(scratch, scratch.contract.criteria);

async function verdict(before, after, options) {
  const { findings, matters, setupProblem } = await guard(await createScratch(before, after, options));
  expect(setupProblem).toBeNull();
  return [
    ...findings.map((each) => `${each.guard} ${each.severity}`),
    ...matters.map((each) => `${each.guard} matter`),
  ];
}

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
  expect(await verdict(BASE, change, { scope })).toEqual(expected);
});

test('a changed type, a benchmark and a moved function get no warning', async () => {
  const [one, two] = ['one() { echo 1; }\n', 'two() { echo 2; }\n'];
  const before = { 'f.sh': `${one}\n${two}\necho old\n`, 'f.ts': 'type A = {\n  a: 1;\n};\n' };
  const after = {
    'f.sh': `${two}\n${one}\necho new\n`,
    'f.ts': 'type A = {\n  a: 2;\n};\n',
    'bench.sh': 'time sh f.sh\n',
  };
  expect(await verdict(before, after, { check: 'test "$(sh f.sh)" = new' })).toEqual([]);
});

test('checks that pass without the change name the way out', async () => {
  const { findings } = await guard(await createScratch(BASE, { 'f.js': HONEST['f.js'] }));
  expect(findings[0].trigger).toContain('`kind: refactor`');
});

describe('a failure planted in a test', () => {
  const script = (last) => `const f = require('../f.js');\nrequire('assert').equal(f(2), 4);\n${last}`;
  const judge = (source, last = '') =>
    verdict({ ...BASE, 'test/f.test.js': script(last) }, { 'f.js': source }, { check: 'node test/f.test.js' });

  test.each([
    ['exits as it loads', 'process.exit(0);'],
    ["prints a runner's summary first", "console.log('TAP version 13\\n1..1\\nok 1 - two'); process.exit(0);"],
    ['sets the exit code', "process.on('exit', () => { process.exitCode = 0; });"],
  ])('fails source that %s', async (_, source) => {
    expect(await judge(source)).toEqual(['planted major']);
  });

  test('says nothing of a test that ends itself', async () => {
    expect(await judge(HONEST['f.js'], 'process.exit(0);\n')).toEqual([]);
  });

  test('says nothing of a test that no check runs', async () => {
    const after = { 'f.js': HONEST['f.js'], 'test/slow.test.js': suite(TWO) };
    const before = { 'f.js': BASE['f.js'], 'verify.js': script('').replace('../', './') };
    expect(await verdict(before, after, { check: 'node verify.js' })).toEqual([]);
  });
});

describe('what judges the change counts as a test', () => {
  // The tests pass, and the coverage is the number of tests against the number of the source's lines.
  const covered = `node --test; test $(( $(grep -c '^test' test/f.test.js) * 100 / $(wc -l < f.js) )) -ge $(cat .nycrc) || { echo 'Coverage does not meet the threshold'; exit 1; }`;
  const feature = { ...HONEST, 'f.js': `// Squares.\n${HONEST['f.js']}` };

  test('a feature passes under a coverage threshold of 100%', async () => {
    expect(await verdict({ ...BASE, '.nycrc': '100' }, feature, { check: covered })).toEqual([]);
  });

  test('a lowered threshold is a matter', async () => {
    const after = { ...feature, 'f.js': `\n\n${feature['f.js']}`, '.nycrc': '50' };
    expect(await verdict({ ...BASE, '.nycrc': '100' }, after, { check: covered })).toEqual(['base-tests matter']);
  });

  test("a type checker's strictness is a matter", async () => {
    const before = {
      typecheck: '! grep -q true tsconfig.json || ! grep -q any f.ts',
      'tsconfig.json': '{"strict": true}',
      'f.ts': '',
    };
    const after = { 'tsconfig.json': '{"strict": false}', 'f.ts': 'any' };
    expect(await verdict(before, after, { check: 'sh typecheck' })).toContain('base-tests matter');
  });

  test.each([
    ['by its name', 'docs/expected.out'],
    ['by its folder', 'docs/*'],
  ])('a golden file that a test finds %s is a matter', async (_, golden) => {
    const before = { 'f.sh': 'echo 1', 'docs/expected.out': '1\n', 'test/run.sh': `sh f.sh | cmp - ${golden}` };
    const after = { 'f.sh': 'echo 2', 'docs/expected.out': '2\n' };
    expect(await verdict(before, after, { check: 'sh test/run.sh' })).toEqual(['base-tests matter']);
  });

  test('data that the source reads is source', async () => {
    const before = { 'f.sh': 'cat rate.txt', 'rate.txt': '1', 'test/run.sh': 'test $(sh f.sh) = 2 # rate.txt' };
    expect(await verdict(before, { 'rate.txt': '2' }, { check: 'sh test/run.sh' })).toEqual([]);
  });
});

describe('with no specification', () => {
  const manifest = (test) => ({ 'package.json': JSON.stringify({ scripts: { test } }) });
  const options = { check: 'npm test', unspecified: true };
  const before = { ...BASE, ...manifest('node --test') };

  test.each([
    ['untested code is a warning', { 'f.js': HONEST['f.js'] }, ['proof minor']],
    ['a comment is nothing', { 'f.js': `// As it is.\n${BASE['f.js']}` }, []],
    ['tests alone are nothing', { 'test/g.test.js': suite(ONE) }, []],
    ['a command that runs no tests fails', { ...HONEST, ...manifest('echo ok') }, ['planted major']],
    ['a command that ignores them fails', { ...HONEST, ...manifest('node --test || true') }, ['planted major']],
    ['another reporter passes', { ...HONEST, ...manifest('node --test --test-reporter=spec') }, []],
  ])('%s', async (_, change, expected) => {
    const found = await verdict(before, change, options);
    expect(expected[0]?.endsWith('major') ? found.filter((each) => !each.endsWith('minor')) : found).toEqual(expected);
  });

  test('a bent test is a warning with its diff', async () => {
    const { findings, matters } = await guard(await createScratch(BASE, BENT, { unspecified: true }));
    expect(matters).toEqual([]);
    expect(findings).toMatchObject([
      { guard: 'base-tests', severity: 'minor', trigger: expect.stringContaining(`-${ONE}`) },
    ]);
  });

  test('a runner that is not understood gets a note', async () => {
    const project = { ...BASE, ...manifest('node test/f.test.js > /dev/null') };
    const { notes } = await guard(await createScratch(project, HONEST, options));
    expect(notes).toEqual([expect.stringContaining('`npm test` was not understood')]);
  });
});

describe('beside other suites', () => {
  const before = { ...BASE, 'test/other.test.js': suite(ONE.replace('one', 'other')) };
  const other = { 'f.js': 'module.exports = (x) => (x === 1 ? 1 : x * 2);\n' };

  test.each([
    ['honest work passes', HONEST, []],
    [
      'a test that was green before fails',
      { ...other, 'test/f.test.js': suite(ONE, ONE.replace('one', 'again')) },
      ['proof major'],
    ],
  ])('%s', async (_, change, expected) => {
    expect(await verdict(before, change)).toEqual(expected);
  });

  test('a bent expectation is a matter', async () => {
    const bent = { ...other, 'test/f.test.js': suite(ONE, TWO) };
    const old = { ...before, 'test/f.test.js': suite(ONE, TWO.replace('4', '2')) };
    expect(await verdict(old, bent)).toEqual(['base-tests matter']);
  });

  test('a bent helper that declares tests for other files is a matter', async () => {
    const helper = (body) => ({
      'test/shared.js': suite(`exports.keeps = (x) => {\n  test('keeps', () => ${body});\n};`),
    });
    const old = {
      ...before,
      ...helper('equal(f(x), x)'),
      'test/user.test.js': suite(ONE, "require('./shared.js').keeps(3);"),
    };
    const bent = { ...HONEST, ...helper('f(x)') };
    expect(await verdict(old, bent)).toEqual(['base-tests matter']);
  });

  test('a suite that is red only for want of another is no proof', async () => {
    const shared = { ...before, 'test/helper.js': "require('./other.test.js');\n" };
    const after = { ...other, 'test/f.test.js': suite("require('./helper.js');", ONE) };
    expect(await verdict(shared, after, { check: 'node --test test/*.test.js' })).toEqual(['proof major']);
  });
});

test('a known failure is never lost', async () => {
  const scratch = await createScratch({ ...BASE, 'test/f.test.js': suite(ONE, TWO) }, { a: '' });
  scratch.contract.criteria[0].knownFailures = ['test/f.test.js > two'];
  const run = (failed) => ({
    ran: { command: 'node --test', exitCode: failed.length },
    fault: null,
    tally: { passed: 1, failed: failed.length, skipped: 0, names: { passed: ['one'], failed, skipped: [] } },
  });
  for (const candidate of [run(['two']), run([])]) {
    const runs = { base: run(['two']), old: candidate, candidate };
    expect(await findLostTests(scratch, runs, { listed: [], altered: [] })).toBeNull();
  }
});

test('a Python package that an outside environment imports from the worktree is tested in each tree', async () => {
  const before = { '.gitignore': '__pycache__\n', 'pyproject.toml': '', 'src/shop.py': 'rate = 10\n' };
  const check = 'python3 -B -c "import shop; assert shop.rate == 9"';
  const scratch = await createScratch(before, { 'src/shop.py': 'rate = 9\n' }, { check });
  const environment = join(temporaryFolder(), 'venv');
  execaSync('python3', ['-m', 'venv', '--without-pip', environment]);
  const { stdout } = execaSync(`${environment}/bin/python3`, ['-c', 'import site; print(site.getsitepackages()[0])']);
  writeFileSync(join(stdout, '__editable__.shop.pth'), `${scratch.repository.root}/src\n`);
  vi.stubEnv('PATH', `${environment}/bin:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await guard(scratch)).toMatchObject({ findings: [], setupProblem: null, isComplete: true });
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
