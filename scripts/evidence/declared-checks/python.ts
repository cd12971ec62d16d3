import { findProgram } from '../../workspace/find-program.ts';
import type { DeclaredCheck, Project } from './project.ts';

const SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini', 'mypy.ini', '.mypy.ini'];
const TEST_FILE = /(?:^|\/)(?:test(?:s|_\w*)?|\w+_test)\.py$/;

/** pytest or unittest, and mypy and ruff where they are both configured and installed. */
export async function findPythonChecks(project: Project): Promise<DeclaredCheck[]> {
  const tests = project.paths.filter((path) => TEST_FILE.test(path));
  const isDeclared = [...SETTINGS, 'setup.py', 'requirements.txt', 'manage.py'].some(project.has);
  if (!isDeclared && !tests.some((path) => /^(?:tests?\/)?[^/]+$/.test(path))) return [];
  const settings = (await Promise.all(SETTINGS.map(project.read))).join('\n');
  const prefix = findEnvironment(project);
  const isInstalled = (tool: string): boolean =>
    prefix ? project.hasInstalled(prefix + tool) : findProgram(tool) !== null;
  const checks: DeclaredCheck[] = [];
  if (tests.length > 0)
    checks.push({
      command: `${pythonCommand(project)} ${await findRunner(project, settings, tests)}`,
      kinds: ['test'],
    });
  const mypy = /^\[(?:tool\.)?mypy\](.*(?:\r?\n(?!\[).*)*)/m.exec(settings)?.[1];
  if (mypy !== undefined && isInstalled('mypy')) {
    const target = /^\s*(?:files|packages|modules)\s*=/m.test(mypy) ? '' : hasSourceFolder(project) ? ' src' : ' .';
    checks.push({ command: `${prefix}mypy${target}`, kinds: ['types'] });
  }
  if ((/^\[tool\.ruff\b/m.test(settings) || ['ruff.toml', '.ruff.toml'].some(project.has)) && isInstalled('ruff'))
    checks.push({ command: `${prefix}ruff check --no-fix .`, kinds: ['lint'] });
  return checks;
}

/** Starts the project's Python. Without `PYTHONPATH`, it would load whichever copy of the package is installed. */
export function pythonCommand(project: Project): string {
  const prefix = findEnvironment(project);
  return `${hasSourceFolder(project) ? 'PYTHONPATH=src ' : ''}${prefix ? `${prefix}python` : 'python3'}`;
}

function hasSourceFolder({ paths }: Project): boolean {
  return paths.some((path) => /^src\/.*\.py$/.test(path));
}

/** What goes before a program's name to run it in the project's environment. */
function findEnvironment({ has, hasInstalled }: Project): string {
  const venv = ['.venv', 'venv'].find((folder) => hasInstalled(`${folder}/bin/python`));
  if (venv) return `${venv}/bin/`;
  if (has('uv.lock') && findProgram('uv') !== null) return 'uv run --frozen ';
  return has('poetry.lock') && findProgram('poetry') !== null ? 'poetry run ' : '';
}

/** pytest runs unittest's cases too, so unittest is only for a project that shows no sign of pytest. */
async function findRunner(project: Project, settings: string, tests: string[]): Promise<string> {
  const usesPytest =
    settings.includes('pytest') ||
    project.paths.some((path) => /(?:^|\/)(?:conftest\.py|pytest\.ini)$/.test(path)) ||
    (await project.contains('^(import pytest|from pytest|def test_|pytest)', ['*test*.py', '*requirements*.txt']));
  if (usesPytest) return '-m pytest -v';
  if (project.has('manage.py')) return 'manage.py test -v 2';
  const folder = ['tests', 'test'].find((name) => tests.some((path) => path.startsWith(`${name}/`)));
  const start = folder && !project.has(`${folder}/__init__.py`) ? ` -s ${folder}` : '';
  const pattern = tests.every((path) => path.endsWith('_test.py')) ? " -p '*_test.py'" : '';
  return `-m unittest discover -v${start}${pattern}`;
}
