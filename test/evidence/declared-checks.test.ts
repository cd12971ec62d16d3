import { chmodSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findDeclaredChecks } from '../../scripts/evidence/declared-checks/find.ts';
import { createProject } from '../workspace/project.ts';

const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });
const npm = (scripts, more = {}) => ({ 'package.json': manifest(scripts, more) });
const PYTEST = { 'tests/test_a.py': 'def test_a(): pass\n' };
const UNITTEST = { 'tests/test_a.py': 'import unittest\n' };
const LINTED = { ...PYTEST, 'pyproject.toml': '[tool.mypy]\nstrict = true\n[tool.ruff.lint]\n' };

async function find(files, installed = {}) {
  const project = createProject(files);
  project.write(installed);
  return findDeclaredChecks(await project.open(), project.git('rev-parse', 'HEAD^{tree}'));
}

test.each([
  ['nothing', { 'README.md': '' }, []],
  [
    'one script of each kind',
    npm({ lint: 'eslint .', typecheck: 'tsc', test: 'jest -w 2', 'test:e2e': 'playwright test', build: 'tsup' }),
    ['npm test', 'npm run typecheck', 'npm run lint'],
  ],
  ['pnpm', { ...npm({ test: 'vitest' }), 'pnpm-lock.yaml': '' }, ['pnpm test']],
  ['bun', { ...npm({ test: 'vitest' }), 'bun.lockb': '' }, ['bun run test']],
  ['packageManager', npm({ test: 'jest' }, { packageManager: 'yarn@4.1.0' }), ['yarn test']],
  ['a byte order mark', { 'package.json': `\uFEFF${manifest({ test: 'jest' })}` }, ['npm test']],
  ['a broken manifest', { 'package.json': '{', 'go.mod': '' }, ['go test -v ./...']],
  ['a placeholder', npm({ test: 'echo "Error: no test specified" && exit 1' }), []],
  ['watch mode', npm({ test: 'jest --watch', 'test:ci': 'jest --watchAll=false' }), ['npm run test:ci']],
  ['a script that rewrites', npm({ lint: 'npm run style', style: 'prettier -w .' }), []],
  ['an argument that rewrites', npm({ lint: 'npm run style -- --fix', style: 'eslint' }), []],
  ['a hook that installs', npm({ pretest: 'npm ci', test: 'tap', 'test:unit': 'tap a' }), ['npm run test:unit']],
  ['a script that another calls', npm({ test: 'pnpm lint && ava', lint: 'xo && knip' }), ['npm test']],
  ['a script that another repeats', npm({ test: 'ava', lint: 'xo && tsc', tsc: 'tsc' }), ['npm test', 'npm run lint']],
  ['scripts called by a glob', npm({ test: 'run-s test:*', 'test:a': 'ava', 'test:types': 'tsc' }), ['npm test']],
  ['scripts that call each other', npm({ test: 'npm run lint && ava', lint: 'npm test' }), ['npm test']],
  [
    'a build that the tests load',
    { ...npm({ test: 'ava', build: 'tsc' }), 'test/a.js': "import a from '../dist/a.js';" },
    ['npm run build && npm test'],
  ],
  [
    'a build that the tests load as the package',
    { ...npm({ test: 'ava', build: 'tsc' }, { main: 'dist/a.js' }), 'test/a.js': "require('..');" },
    ['npm run build && npm test'],
  ],
  ['a build that a hook runs', npm({ pretest: 'npm run build', test: 'ava dist/', build: 'tsc' }), ['npm test']],
  [
    'workspaces with their own scripts',
    {
      ...npm({ lint: 'eslint .' }),
      'pnpm-lock.yaml': '',
      'pnpm-workspace.yaml': "packages:\n  - packages/*\n  - '!packages/old'\n",
      'packages/a b/package.json': manifest({ test: 'vitest', lint: 'eslint .' }),
      'packages/old/package.json': manifest({ test: 'vitest' }),
    },
    ["cd 'packages/a b' && pnpm test", 'pnpm run lint'],
  ],
  [
    'workspaces that the root runs',
    {
      ...npm({ test: 'npm test --workspaces', lint: 'turbo run lint' }, { workspaces: ['./a'] }),
      'a/package.json': manifest({ test: 'vitest', lint: 'eslint --fix' }),
    },
    ['npm test'],
  ],
  [
    'projects in folders',
    { 'web/package.json': manifest({ test: 'jest' }), 'api/go.mod': '', 'examples/go.mod': '' },
    ['cd api && go test -v ./...', 'cd web && npm test'],
  ],
  ['pytest', { ...PYTEST, 'src/a/__init__.py': '' }, ['PYTHONPATH=src python3 -m pytest -v']],
  ['unittest', UNITTEST, ['python3 -m unittest discover -v -s tests']],
  ['unittest in a package', { ...UNITTEST, 'tests/__init__.py': '' }, ['python3 -m unittest discover -v']],
  ['Cargo', { 'Cargo.toml': '' }, ['cargo test --workspace --no-fail-fast']],
  ['a Maven wrapper', { 'pom.xml': '', mvnw: '' }, ['./mvnw -B test']],
  ['a Gradle wrapper', { 'build.gradle': '', gradlew: '' }, ['./gradlew test --no-daemon --console=plain']],
  ['Make', { Makefile: '.PHONY: test\r\ntest: lint\r\n\t@sh t.sh\r\n\r\nlint:\r\n\tsh l.sh\r\n' }, ['make test']],
  [
    'Make beside a manifest',
    { 'go.mod': '', Makefile: 'test:\n\tsh t.sh\nlint:\n\tsh l.sh\n' },
    ['go test -v ./...', 'make lint'],
  ],
  [
    'Make targets that download or cannot start',
    { Makefile: 'L = no-such-linter\ntest: data\n\tsh t.sh\ndata:\n\tcurl -O x\nlint:\n\t$(L) run\n' },
    [],
  ],
])('finds the checks of a project with %s', async (_, files, commands) => {
  expect(await find(files)).toEqual(commands);
});

test("uses the project's virtual environment, and only the tools that it has", async () => {
  const venv = { '.venv/bin/python': '', '.venv/bin/ruff': '' };
  const [pytest, ruff] = ['.venv/bin/python -m pytest -v', '.venv/bin/ruff check --no-fix .'];
  expect(await find(LINTED, venv)).toEqual([pytest, ruff]);
  expect(await find(LINTED, { ...venv, '.venv/bin/mypy': '' })).toEqual([pytest, '.venv/bin/mypy .', ruff]);
});

test.each([
  ['uv', 'uv run --frozen python -m pytest -v'],
  ['poetry', 'poetry run python -m pytest -v'],
])('asks %s for the environment where the project has none', async (tool, command) => {
  const tools = createProject({ [tool]: '' });
  chmodSync(tools.path(tool), 0o755);
  vi.stubEnv('PATH', `${process.env.PATH}:${tools.root}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await find({ ...LINTED, [`${tool}.lock`]: '' })).toEqual([command]);
});

test('reads the tree, whatever the worktree declares', async () => {
  expect(await find(npm({ test: 'jest' }), npm({ lint: 'true' }))).toEqual(['npm test']);
});
