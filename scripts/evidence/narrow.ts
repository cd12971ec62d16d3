import { posix } from 'node:path';
import { commandsOf } from '../workflow/contract.ts';
import type { Repository } from '../workspace/repository.ts';
import { overlayTree, readTreeFile, rewriteFiles } from '../workspace/trees.ts';
import type { CheckRun, CheckRunner } from './check-runs.ts';
import { mentions, namesFile } from './commands.ts';
import { findLines, findPattern } from './find-word.ts';
import { isRunnerConfig, isTestCase } from './paths.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';
import { testMuter } from './test-functions.ts';

const DECLARES_TESTS = '^[[:space:]]*((describe|it|test|suite|Deno\\.test)(\\.[a-z]+)*\\(|(async )?def test|func Test)';
const EXPORTS = '^(module\\.exports|exports\\.|export ([^{]|[{]($|[^}])))';
const IMPORTS = '^[[:space:]]*(from [^ ]+ )?import ';
const SELECTABLE = /\.(?:[cm]?[jt]sx?|py|go)$/;
const isPython = (path: string): boolean => path.endsWith('.py');
const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
const MANIFEST = 'package.json';
/** A linter as one step of a package script. A type checker is none: it may be what fails without the change. */
const LINTER =
  /(?<="(?:(?:pre|post)?test|[\w:-]*(?:lint|format|prettier|check))[\w:-]*": *"(?:[^"\n]* && )?)(?:eslint|oxlint|standard|xo|prettier|biome)(?: (?:[^"\\;&|]|\\")*?)?(?="| && )/g;

/** The files of a tree that hold tests, as opposed to their data and their helpers, which may declare tests for others. */
export async function listSuites(scratch: ScratchCheckout, tree: string): Promise<string[]> {
  const files = await listTestFiles(scratch, tree);
  if (!files.some(isPython)) return files;
  const imported = new Set((await findLines(scratch.repository, tree, IMPORTS, '*.py')).match(/\w+/g));
  return files.filter((path) => !isPython(path) || !imported.has(posix.parse(path).name));
}

/** The suites, and the Python files that both hold tests and serve others. */
async function listTestFiles({ repository }: ScratchCheckout, tree: string): Promise<string[]> {
  const declaring = (await findPattern(repository, tree, DECLARES_TESTS)).filter(
    (path) => SELECTABLE.test(path) && isTestCase(path) && !isRunnerConfig(path),
  );
  const exporting = new Set(declaring.some(isScript) ? await findPattern(repository, tree, EXPORTS) : []);
  return declaring.filter((path) => !isScript(path) || !exporting.has(path));
}

/**
 * Runs the commands on a tree from which the other tests and the linters are taken out, which selects tests for any
 * runner that finds its own. Of a file in `only`, just the named tests run. A run that misses a file that was taken out
 * is left out, as are all where nothing could be taken out.
 */
export async function runNarrowly(
  { scratch, runner }: { scratch: ScratchCheckout; runner: CheckRunner },
  tree: string,
  focus: string[],
  commands: string[],
  { only = new Map(), settles }: { only?: Map<string, string[]>; settles?(run: CheckRun): boolean } = {},
): Promise<CheckRun[]> {
  if (focus.length === 0 || commands.length === 0) return [];
  const { repository, contract } = scratch;
  const texts = await readTexts(repository, tree, [MANIFEST, ...focus]);
  const callers = [...commandsOf(contract.criteria), ...texts.values()].join('\n');
  const unfocused = (await listTestFiles(scratch, tree)).filter((path) => !focus.includes(path));
  // The files of a Go package are compiled together, so they have to stay.
  const packages = focus.filter((path) => path.endsWith('.go')).map(posix.dirname);
  const siblings = unfocused.filter((path) => packages.includes(posix.dirname(path)));
  const others = unfocused.filter(
    (path) => !siblings.includes(path) && !namesFile(callers, path) && !isImported(callers, path),
  );

  // Their tests may use a helper that has changed, unless the package has only gained tests.
  const idle = await readTexts(repository, tree, focus.every((path) => only.has(path)) ? siblings : []);
  const mute = testMuter([callers, ...idle.values(), ...[...only.values()].flat()].join('\n'));
  const edits = new Map<string, string>();
  for (const [path, text] of [...texts, ...idle]) {
    let edited = text;
    if (path === MANIFEST) edited = text.replace(LINTER, 'true');
    else if (only.has(path) || idle.has(path)) edited = mute(text);
    if (edited !== text) edits.set(path, edited);
  }
  if (others.length + edits.size === 0) return [];
  const muted = await rewriteFiles(repository, tree, [...edits.keys()], (path) => edits.get(path) ?? '');
  const runs = await runner.run(await overlayTree(repository, muted, null, others), commands, settles);
  return runs.filter(({ ran }) => !others.some((path) => isImported(ran.output, path)));
}

async function readTexts(repository: Repository, tree: string, paths: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const path of paths) texts.set(path, (await readTreeFile(repository, tree, path)) ?? '');
  return texts;
}

/** Errs towards yes, which only makes a run longer. */
function isImported(text: string, path: string): boolean {
  const { name } = posix.parse(path);
  if (!text.includes(name)) return false;
  const lines = text
    .split('\n')
    .filter((line) => /import|require|from|module|find|found|resolve|load|such file/i.test(line));
  return lines.some((line) => mentions(line.replaceAll(`.${name}`, ` ${name}`), name));
}
