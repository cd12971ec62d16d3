import { shellWord } from '../../wording.ts';
import type { Repository } from '../../workspace/repository.ts';
import { findMakeTargets } from './make.ts';
import { findPackageScripts } from './package-scripts.ts';
import { type DeclaredCheck, KINDS, openProject, type Project } from './project.ts';
import { findPythonChecks } from './python.ts';

/** In each row, the first file that a project has gives its test command. */
const BUILD_TOOLS: Record<string, string>[] = [
  { 'go.mod': 'go test -v ./...' },
  { 'Cargo.toml': 'cargo test --workspace --no-fail-fast' },
  {
    mvnw: './mvnw -B test',
    gradlew: './gradlew test --no-daemon --console=plain',
    'pom.xml': 'mvn -B test',
    'build.gradle': 'gradle test --no-daemon --console=plain',
    'build.gradle.kts': 'gradle test --no-daemon --console=plain',
  },
];
const PROJECT_FILE = /^([^./][^/]*)\/(?:package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml|gradlew)$/;
const SIDE_FOLDER = /^_|^(?:docs?|website|examples?|samples?|demos?|bench\w*|fixtures|templates?|vendor|third.party)$/;

/**
 * The test, type-check and lint commands that a tree declares, tests first, each to be run from its root. None is run
 * here. Where the root has no tests, the projects in its own folders count, such as `frontend/` and `backend/`.
 */
export async function findDeclaredChecks(repository: Repository, tree: string): Promise<string[]> {
  const root = await openProject(repository, tree);
  const checks = await findChecks(root);
  const folders = checks.some(isTest) ? [] : root.paths.flatMap((path) => PROJECT_FILE.exec(path)?.[1] ?? []);
  for (const folder of new Set(folders.filter((name) => !SIDE_FOLDER.test(name)))) {
    for (const { command, kinds } of await findChecks(root.open(folder)))
      checks.push({ command: `cd ${shellWord(folder)} && ${command}`, kinds });
  }
  return [...new Set([...checks.filter(isTest), ...checks].map(({ command }) => command))];
}

async function findChecks(project: Project): Promise<DeclaredCheck[]> {
  const checks = [...(await findPackageScripts(project)), ...(await findPythonChecks(project))];
  for (const tool of BUILD_TOOLS) {
    const command = Object.entries(tool).find(([file]) => project.has(file))?.[1];
    if (command) checks.push({ command, kinds: ['test'] });
  }
  // A Makefile mostly wraps the commands above, so it only supplies the kinds that they lack.
  const missing = KINDS.filter((kind) => !checks.some(({ kinds }) => kinds.includes(kind)));
  return [...checks, ...(await findMakeTargets(project, missing))];
}

function isTest({ kinds }: DeclaredCheck): boolean {
  return kinds.includes('test');
}
