import { posix } from 'node:path';
import { commandsOf } from '../workflow/contract.ts';
import { overlayTree, readTreeFile } from '../workspace/trees.ts';
import type { CheckRun, CheckRunner } from './check-runs.ts';
import { mentions, namesFile } from './commands.ts';
import { findPattern } from './find-word.ts';
import { isRunnerConfig, isTestCase } from './paths.ts';
import type { ScratchCheckout } from './scratch-checkout.ts';

const DECLARES_TESTS = '^[[:space:]]*((describe|it|test|suite|Deno\\.test)(\\.[a-z]+)*\\(|(async )?def test|func Test)';
const SELECTABLE = /\.(?:[cm]?[jt]sx?|py|go)$/;

/** The files of a tree that hold tests, as opposed to their helpers and data. */
export async function listSuites({ repository }: ScratchCheckout, tree: string): Promise<string[]> {
  const declaring = await findPattern(repository, tree, DECLARES_TESTS);
  return declaring.filter((path) => SELECTABLE.test(path) && isTestCase(path) && !isRunnerConfig(path));
}

/**
 * Runs the commands on a tree from which the other suites are taken out, which selects tests for any runner that finds
 * its own. A run that misses one of those files is left out, as are all where nothing could be taken out.
 */
export async function runNarrowly(
  { scratch, runner }: { scratch: ScratchCheckout; runner: CheckRunner },
  tree: string,
  focus: string[],
  commands: string[],
): Promise<CheckRun[]> {
  if (focus.length === 0 || commands.length === 0) return [];
  const { repository, contract } = scratch;
  const texts = await Promise.all(['package.json', ...focus].map((path) => readTreeFile(repository, tree, path)));
  const callers = [...commandsOf(contract.criteria), ...texts].join('\n');
  // The files of a Go package are compiled together.
  const packages = focus.filter((path) => path.endsWith('.go')).map(posix.dirname);
  const others = (await listSuites(scratch, tree)).filter(
    (path) =>
      !focus.includes(path) &&
      !packages.includes(posix.dirname(path)) &&
      !namesFile(callers, path) &&
      !isImported(callers, path),
  );
  if (others.length === 0) return [];
  const runs = await runner.run(await overlayTree(repository, tree, null, others), commands);
  return runs.filter(({ ran }) => !others.some((path) => isImported(ran.output, path)));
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
