import { posix } from 'node:path';
import { commandsOf } from '../workflow/contract.ts';
import type { FileChange } from '../workflow/facts.ts';
import { listFiles, overlayTree, readTreeFile, rewriteFiles } from '../workspace/trees.ts';
import { mentions } from './commands.ts';
import { findWord } from './find-word.ts';
import { findCalledScripts, graftManifest, type Manifest, parseManifest } from './manifest.ts';
import { isCode, isInert, isJudgingSetting, isRunnerConfig, isTestCase, listsDependencies } from './paths.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

/** A changed file that belongs to the checks, not to what they check. */
export interface TestChange extends FileChange {
  /**
   * `config` says how tests run. A `standard` is what the code is held to: a tool's strictness, or data that only tests
   * read. Of a `manifest`, only a part belongs to the checks.
   */
  kind: 'test' | 'config' | 'standard' | 'manifest';
  /** A manifest as it would be on the other tree, with that part carried over. Null where it would not differ. */
  grafts?: { ontoBase: string | null; ontoCandidate: string | null };
}

/** What it takes to read a change, with no checkout. */
export type ChangeSource = Pick<ScratchCheckout, 'repository' | 'target' | 'contract'>;

const CHECKER_NAME = /(?:^|[/._-])(?:checks?|verify|tests?|smoke|acceptance|assert|lint|ci)(?:[/._-]|$)/i;
const EXECUTED = /(?:\b(?:node|tsx|sh|bash|python3?|--require|--import|-r)[ =]|(?:^|&& )(?=\.\/))(?:\.\/)?([\w./-]+)/g;
/** A file that a check compares output against holds its expectation. */
const COMPARISON = /(?<!git )\b(?:diff|cmp) [^|;&\n]*/g;
const TASK_FILES: Record<string, string> = {
  Makefile: 'make',
  justfile: 'just',
  'noxfile.py': 'nox',
  'tox.ini': 'tox',
};
const PYTEST_SECTION = /^\[(?:tool[.:])?pytest.*(?:\n(?!\[).*)*/gm;
const STANDARD_SECTION = /^\[(?:tool[.:])?(?:coverage|mypy|pyright|ruff|pylint|flake8).*(?:\n(?!\[).*)*/gm;
const PROSE = /\.(?:mdx?|rst|adoc)$|(?:^|\/)(?:\.[^/]*|[A-Z]+)$/;
/** Each takes a search of the whole tree. */
const MAX_TRACED_DATA_FILES = 50;
const SUPPORT_NAME = /(?:^|[/._-])(?:support|helpers?|testing|harness|matchers?|assertions?)(?:[/._-]|$)/i;
const ASSERTS = /\b(?:assert|expect|pytest|unittest)/;

/** Picks out the tests, snapshots, the settings and data that judge the change, and the scripts that the checks call. */
export async function findTestChanges(scratch: ChangeSource, changes: FileChange[]): Promise<TestChange[]> {
  const commands = commandsOf(scratch.contract.criteria);
  const read = (path: string) =>
    Promise.all(
      [scratch.target.base, scratch.target.candidate].map((tree) => readTreeFile(scratch.repository, tree, path)),
    );
  const paths = new Set(['package.json', ...changes.map(({ path }) => path).filter(isManifest)]);
  const manifests = new Map<string, (Manifest | null)[]>();
  for (const path of paths) manifests.set(path, (await read(path)).map(parseManifest));
  const scripts = findCalledScripts(
    commands,
    [...manifests.values()].flat().filter((each) => each !== null),
  );

  const data = changes.filter(isData).slice(0, MAX_TRACED_DATA_FILES);
  const found: TestChange[] = [];
  for (const change of changes) {
    const { path } = change;
    const [before, after] = manifests.get(path) ?? [];
    if (isRunnerConfig(path)) found.push({ ...change, kind: 'config' });
    else if (isTestCase(path)) found.push({ ...change, kind: 'test' });
    else if (isChecker(path, commands, scripts) || (await isTestSupport(scratch, change)))
      found.push({ ...change, kind: 'test' });
    else if (before && after) found.push(...manifestChange(change, before, after, scripts));
    else if (/(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini)$/.test(path)) {
      const texts = await read(path);
      const differs = (section: RegExp) => new Set(texts.map((text) => text?.match(section)?.join().trim())).size > 1;
      if (differs(PYTEST_SECTION)) found.push({ ...change, kind: 'config' });
      else if (differs(STANDARD_SECTION)) found.push({ ...change, kind: 'standard' });
    } else if ((await judgesOldCode(scratch, change)) || (data.includes(change) && (await isTestData(scratch, path))))
      found.push({ ...change, kind: 'standard' });
  }
  return found;
}

/** One side of the target, with these changes as the other side has them. */
export async function swapTests(
  { repository, target }: ScratchCheckout,
  onto: 'base' | 'candidate',
  tests: TestChange[],
): Promise<string> {
  const files = tests.filter(({ grafts }) => !grafts).map(({ path }) => path);
  let tree = await overlayTree(repository, target[onto], onto === 'base' ? target.candidate : target.base, files);
  for (const { path, grafts } of tests) {
    const text = onto === 'base' ? grafts?.ontoBase : grafts?.ontoCandidate;
    if (text) tree = await rewriteFiles(repository, tree, [path], () => text);
  }
  return tree;
}

/** Whether the base's tests can come out otherwise because of it. */
export function altersOldTests({ kind, status, grafts }: TestChange): boolean {
  if (grafts) return grafts.ontoCandidate !== null;
  return status !== 'added' || kind !== 'test';
}

function isManifest(path: string): boolean {
  return posix.basename(path) === 'package.json';
}

/** A check may as well name the program under test, so being named is not enough. */
function isChecker(path: string, commands: string[], scripts: [string, string][]): boolean {
  const callers = [...commands, ...scripts.map(([, text]) => String(text))].join('\n');
  if (Object.hasOwn(TASK_FILES, path)) return mentions(callers, TASK_FILES[path] ?? '');
  if (!mentions(callers, path)) return false;
  if (isInert(path)) return (callers.match(COMPARISON) ?? []).some((comparison) => mentions(comparison, path));
  const runByTestScript = scripts.flatMap(([name, text]) =>
    /^(pre|post)?test/.test(name) ? [...String(text).matchAll(EXECUTED)] : [],
  );
  return CHECKER_NAME.test(path) || runByTestScript.some(([, file]) => file === path);
}

/**
 * A helper of the tests that lives outside their folders. A library's own source is imported only by tests too,
 * so it also has to be named like a helper, and to assert.
 */
async function isTestSupport({ repository, target }: ChangeSource, { path, status }: FileChange): Promise<boolean> {
  if (status === 'added' || isInert(path) || !SUPPORT_NAME.test(path)) return false;
  if (!ASSERTS.test((await readTreeFile(repository, target.base, path)) ?? '')) return false;
  const users = (await findWord(repository, target.base, posix.parse(path).name)).filter(
    (user) => user !== path && !isInert(user),
  );
  return users.length > 0 && users.every(isTestCase);
}

/** The settings of a new package have no old code to go easy on. */
async function judgesOldCode({ repository, target }: ChangeSource, { path, status }: FileChange): Promise<boolean> {
  if (!isJudgingSetting(path)) return false;
  return status !== 'added' || (await listFiles(repository, target.base, [posix.dirname(path)])).some(isCode);
}

function isData({ path, status }: FileChange): boolean {
  return status !== 'added' && !isCode(path) && !isTestCase(path) && !PROSE.test(path) && !listsDependencies(path);
}

/** A golden file, wherever it lies: only tests name it or, where nothing does, its folder. */
async function isTestData({ repository, target }: ChangeSource, path: string): Promise<boolean> {
  for (const name of path.split('/').reverse().slice(0, 2)) {
    const users = (await findWord(repository, target.base, name)).filter((user) => user !== path && !isInert(user));
    if (users.length > 0) return users.every(isTestCase);
  }
  return false;
}

function manifestChange(
  change: FileChange,
  before: Manifest,
  after: Manifest,
  scripts: [string, string][],
): TestChange[] {
  const names = scripts.map(([name]) => name);
  const grafts = {
    ontoBase: graftManifest(before, after, names, false),
    ontoCandidate: graftManifest(after, before, names, true),
  };
  return grafts.ontoBase ? [{ ...change, kind: 'manifest', grafts }] : [];
}
