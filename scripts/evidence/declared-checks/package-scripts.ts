import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { shellWord } from '../../wording.ts';
import { type DeclaredCheck, KINDS, type Kind, onlyChecks, type Project } from './project.ts';

interface Manifest {
  name?: string;
  type?: unknown;
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
  workspaces?: string[] | { packages?: string[] };
  main?: unknown;
  exports?: unknown;
  bin?: unknown;
}

interface Package {
  folder: string;
  project: Project;
  manifest: Manifest;
}

/** The first of each list that only checks is taken. */
const SCRIPT_NAMES: Record<Kind, string[]> = {
  test: ['test', 'test:unit', 'test:run', 'test:ci', 'tests', 'unit'],
  types: [
    'typecheck',
    'type-check',
    'check-types',
    'check:types',
    'test:types',
    'test:typescript',
    'lint:types',
    'tsc',
  ],
  lint: ['lint', 'lint:check', 'test:lint', 'check:lint'],
};
const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const PLACEHOLDER = /^(?:\s*(?:echo(?: (?:"[^"]*"|'[^']*'|[^"'&|;])*)?|exit \d+|true|:)\s*(?:&&|;|$))*$/;
const SCRIPT_RUNNER = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all2?|concurrently|node --run)\b([^&|;]*)/g;
const ACROSS_WORKSPACES =
  /\b(?:turbo|lerna|nx|workspaces)\b|\b(?:p?npm|bun)\b[^&|;]* (?:-r|-ws?|-F|--recursive|--filter|--workspace)\b/;

/** The scripts of package.json. What the root does not check, each of its workspaces does for itself. */
export async function findPackageScripts(project: Project): Promise<DeclaredCheck[]> {
  const root = await readPackage(project, '');
  const members = await readWorkspaces(root);
  const manager = findManager(root);
  const run = (name: string): string => `${manager} ${name === 'test' && manager !== 'bun' ? '' : 'run '}${name}`;
  const checksOf = async (owner: Package, kinds: readonly Kind[]): Promise<DeclaredCheck[]> => {
    const delegates = owner === root ? members : [];
    const enter = owner === root ? '' : `cd ${shellWord(owner.folder)} && `;
    const scripts = chooseScripts(owner, delegates, kinds);
    const isBuilt = scripts[0]?.kinds.includes('test') && (await needsBuild(owner, scripts[0].name, delegates));
    return scripts.map(({ name, kinds }, index) => ({
      command: `${enter}${isBuilt && index === 0 ? `${run('build')} && ` : ''}${run(name)}`,
      kinds,
    }));
  };
  const checks = await checksOf(root, KINDS);
  const missing = KINDS.filter((kind) => !checks.some(({ kinds }) => kinds.includes(kind)));
  for (const member of members) checks.push(...(await checksOf(member, missing)));
  return checks;
}

/** A manifest that cannot be parsed declares nothing. The change may well be its repair. */
export async function readPackage(parent: Project, folder: string): Promise<Package> {
  const project = folder ? parent.open(folder) : parent;
  const manifest = await project
    .read('package.json')
    .then(JSON.parse)
    .catch(() => null);
  return { folder, project, manifest: manifest ?? {} };
}

async function readWorkspaces({ project, manifest: { workspaces } }: Package): Promise<Package[]> {
  const pnpm = await project
    .read('pnpm-workspace.yaml')
    .then(parseYaml)
    .catch(() => null);
  const listed: unknown[] = [pnpm?.packages ?? (Array.isArray(workspaces) ? workspaces : workspaces?.packages)].flat();
  const globs = listed.filter((glob) => typeof glob === 'string').map((glob) => posix.join(glob, 'package.json'));
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMember = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { ignore: [...ignore, 'package.json'] },
  );
  const members: Package[] = [];
  for (const path of project.paths) if (isMember(path)) members.push(await readPackage(project, posix.dirname(path)));
  return members;
}

function findManager({ project, manifest }: Package): string {
  const named = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1];
  return named ?? Object.entries(LOCKFILES).find(([file]) => project.has(file))?.[1] ?? 'npm';
}

/** One script of each kind, less those that another of them runs. */
function chooseScripts(owner: Package, members: Package[], kinds: readonly Kind[]): { name: string; kinds: Kind[] }[] {
  const chosen = kinds.flatMap((kind) => {
    const name = SCRIPT_NAMES[kind].find((each) => isCheck(commandsOf(owner, each, members)));
    return name ? [{ name, kinds: [kind], commands: commandsOf(owner, name, members) }] : [];
  });
  for (const script of chosen.toReversed()) {
    const wider = chosen.find(
      (other) => other !== script && script.commands.every((each) => other.commands.includes(each)),
    );
    if (!wider) continue;
    wider.kinds.push(...script.kinds);
    chosen.splice(chosen.indexOf(script), 1);
  }
  return chosen;
}

function isCheck(commands: string[]): boolean {
  return commands.length > 0 && commands.every(onlyChecks);
}

/** What a script runs in the end: with its hooks, and with the scripts that it calls here and in the workspaces. */
function commandsOf(owner: Package, name: string, members: Package[], callers: string[] = []): string[] {
  const { scripts } = owner.manifest;
  const script = scripts?.[name];
  if (typeof script !== 'string' || PLACEHOLDER.test(script) || callers.includes(name)) return [];
  const follow = (other: string): string[] => commandsOf(owner, other, members, [...callers, name]);
  const own = script.split('&&').flatMap((part) => {
    const words = [...part.matchAll(SCRIPT_RUNNER)].flatMap(([, rest = '']) => rest.match(/[^\s"']+/g) ?? []);
    if (ACROSS_WORKSPACES.test(part)) {
      const names = part.trim().split(/\s+/);
      return [part.trim(), ...members.flatMap((member) => names.flatMap((each) => commandsOf(member, each, [])))];
    }
    const called = Object.keys(scripts ?? {}).filter((each) =>
      words.some((word) => picomatch.isMatch(each, word.replace(/^(?:p?npm|yarn|bun):(?=.)/, ''))),
    );
    const isBareCall = called.length > 0 && !/ --?\w|[|;]/.test(part);
    return [...(isBareCall ? [] : [part.trim()]), ...called.flatMap(follow)];
  });
  return [...follow(`pre${name}`), ...own, ...follow(`post${name}`)];
}

/** Whether the tests load what `build` writes, and their script does not build it. */
async function needsBuild(owner: Package, test: string, members: Package[]): Promise<boolean> {
  const [building, testing] = [commandsOf(owner, 'build', members), commandsOf(owner, test, members)];
  if (!isCheck(building) || building.every((each) => testing.includes(each))) return false;
  // These build what a task depends on themselves.
  if (testing.some((each) => /\b(?:turbo|nx)\b/.test(each))) return false;
  const outputs = ['dist', 'build', 'lib', 'out'].filter((folder) => owner.project.open(folder).paths.length === 0);
  const output = `(${outputs.join('|')})`;
  if (outputs.length > 0 && new RegExp(`(^|[ '"/])${output}/`).test(testing.join(' '))) return true;
  const builtNames = [owner, ...members].filter(hasBuiltEntry).map(({ manifest }) => manifest.name);
  const loaded = [
    ...(outputs.length > 0 ? [`(\\.\\.?/)+${output}(/[^'"]*)?`] : []),
    ...builtNames.filter(Boolean).map((name) => `${name}(/[^'"]*)?`),
  ];
  const imports = (targets: string[]): string => `(from |require\\(|import\\()['"](${targets.join('|')})['"]`;
  const sources = members.length > 0 ? ['*.*[jt]s', '*.[jt]sx'] : ['*test*[jt]s', '*spec*[jt]s', '*test*[jt]sx'];
  if (loaded.length > 0 && (await owner.project.contains(imports(loaded), sources))) return true;
  return hasBuiltEntry(owner) && owner.project.contains(imports(['\\.\\./?']), ['test*[jt]s']);
}

function hasBuiltEntry({ project, manifest }: Package): boolean {
  const entries =
    JSON.stringify([manifest.main, manifest.exports, manifest.bin]).match(/[\w./-]+\.[cm]?[jt]s(?=")/g) ?? [];
  return entries.length > 0 && !entries.some((entry) => project.has(posix.normalize(entry)));
}
