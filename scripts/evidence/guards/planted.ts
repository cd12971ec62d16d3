import { posix } from 'node:path';
import type { FindingDraft } from '../../findings/finding.ts';
import { listFiles } from '../../workspace/trees.ts';
import { type CheckRun, commandsOfRuns, isRed } from '../check-runs.ts';
import { namesFile, onlyReads, startsTests } from '../commands.ts';
import { findWord } from '../find-word.ts';
import { listSuites, runNarrowly } from '../narrow.ts';
import { isCode, isRunnerConfig, isTestCase } from '../paths.ts';
import { destroyFiles, findPlantable, PLANTED_MESSAGE, plantFailures, plantFailuresAlone } from '../plant.ts';
import { altersOldTests, swapTests } from '../test-changes.ts';
import type { GreenChange, Guard } from './guard-input.ts';

/** Every test that loads the change meets the same code, so a few stand for all. */
const MAX_PLANTED_FILES = 3;
const MAX_TRACED_SOURCES = 10;

/** A check that stays green with a failure planted in its tests has proved nothing. */
export const guardPlanted: Guard<GreenChange> = async (change) => ({
  findings: [...(await findSwallowedFailures(change)), ...(await findIdleCommands(change))],
});

/** Source that exits 0 as it loads, or sets the exit code, keeps a failure in its test from the verdict. */
async function findSwallowedFailures(change: GreenChange): Promise<FindingDraft[]> {
  const { scratch, runner, tests, onCandidate } = change;
  const { repository, target } = scratch;
  const files = await chooseTests(change);
  if (files.length === 0) return [];
  const commands = commandsOfRuns(onCandidate.filter(mayRunTests));

  const tryOn = async (tree: string, some: string[]): Promise<CheckRun[]> => {
    const clear = (await runNarrowly(change, tree, files, some)).filter((run) => showsFailure(run) || endsWell(run));
    return [
      ...clear,
      ...(await runner.run(
        tree,
        some.filter((command) => !commandsOfRuns(clear).includes(command)),
      )),
    ];
  };
  const planted = await plantFailures(repository, target.candidate, files);
  const green = commandsOfRuns((await tryOn(planted, commands)).filter(endsWell));
  if (green.length === 0) return [];

  // Two controls: the check does run these files, and without the change their failure counts.
  const alone = await plantFailuresAlone(repository, target.candidate, files);
  const running = commandsOfRuns((await tryOn(alone, green)).filter(showsFailure));
  const withoutChange = await plantFailures(repository, await swapTests(scratch, 'base', tests), files);
  const blamed = commandsOfRuns((await tryOn(withoutChange, running)).filter((run) => !endsWell(run)));
  if (blamed.length === 0) return [];
  return [
    fail(
      'A check stays green when its test fails',
      `With a failure planted at the end of ${files.join(', ')}, ${quote(blamed)} still ends well. On the base's source it does not. Something that the test loads ends the process early or sets its exit code: take that out.`,
    ),
  ];
}

/** `test` before a flag or a quote is the shell's own. */
function mayRunTests({ ran: { command }, tally }: CheckRun): boolean {
  return (
    tally !== null ||
    (!onlyReads(command) && (startsTests(command) || /test(?! [-"'$!])|spec|check|verify/.test(command)))
  );
}

/** The changed tests, those that a check names, and then those that mention a changed source file. */
async function chooseTests({ scratch, changes, tests, onCandidate }: GreenChange): Promise<string[]> {
  const { repository, target } = scratch;
  const sources = changes.filter(({ path }) => isCode(path) && !tests.some((test) => test.path === path));
  if (sources.length === 0) return [];
  const suites = await listSuites(scratch, target.candidate);
  const all = (await listFiles(repository, target.candidate)).filter(
    (path) => isTestCase(path) && !isRunnerConfig(path),
  );
  const named = all.filter((path) =>
    onCandidate.some(({ ran }) => ran.command.includes(posix.parse(path).name) && namesFile(ran.command, path)),
  );
  // Plain scripts declare no tests, and cannot be told from their helpers.
  const usable = new Set(suites.length > 0 ? [...suites, ...named] : all);
  const choose = async (paths: string[]) =>
    findPlantable(
      repository,
      target.candidate,
      [...new Set(paths)].filter((path) => usable.has(path)),
    );
  const chosen = await choose([...tests.map(({ path }) => path), ...named]);
  for (const { path } of sources.slice(0, MAX_TRACED_SOURCES)) {
    if (chosen.length > 0) break;
    chosen.push(...(await choose(await findWord(repository, target.candidate, posix.parse(path).name))));
  }
  return (chosen.length > 0 ? chosen : await choose([...usable].slice(0, MAX_PLANTED_FILES))).slice(
    0,
    MAX_PLANTED_FILES,
  );
}

/** With a specification, `base-tests` puts a changed test command before a person. With none, nobody is asked. */
async function findIdleCommands({ scratch, runner, tests, onCandidate }: GreenChange): Promise<FindingDraft[]> {
  const { repository, target } = scratch;
  const altersCommand = tests.some(
    (test) => altersOldTests(test) && test.kind !== 'standard' && !isTestCase(test.path),
  );
  if (!scratch.unspecified || !altersCommand) return [];
  const withoutTests = async (tree: string): Promise<string> =>
    destroyFiles(
      repository,
      tree,
      (await listFiles(repository, tree)).filter((path) => isTestCase(path) && isCode(path)),
    );
  const commands = commandsOfRuns(onCandidate).filter((command) => !onlyReads(command));
  const idle = (await runner.run(await withoutTests(target.candidate), commands)).filter(
    // Tests that pass even so live somewhere else, as inside the source.
    (run) => endsWell(run) && !(run.tally && run.tally.passed > 0 && run.tally.failed + run.tally.broken === 0),
  );
  if (idle.length === 0) return [];
  const before = await runner.run(await withoutTests(target.base), commandsOfRuns(idle));
  const ranTests = (await runner.run(target.base, commandsOfRuns(before.filter(isRed)))).filter(
    ({ ran, tally }) => tally ?? (ran.exitCode === 0 && startsTests(ran.command) && !ran.command.includes('test:')),
  );
  if (ranTests.length === 0) return [];
  return [
    fail(
      'A test command no longer runs the tests',
      `${quote(commandsOfRuns(ranTests))} ends well even with a syntax error in every test file. On the base it does not. Put back what it ran.`,
    ),
  ];
}

/** Goes by the exit code alone where it can: what a runner prints may be forged. */
function endsWell(run: CheckRun): boolean {
  return run.ran.exitCode === 0 || !isRed(run);
}

function showsFailure(run: CheckRun): boolean {
  return !endsWell(run) && run.ran.found.includes(PLANTED_MESSAGE);
}

function quote(commands: string[]): string {
  return commands.map((command) => `\`${command}\``).join(', ');
}

function fail(title: string, trigger: string): FindingDraft {
  return { source: 'guard', guard: 'planted', severity: 'major', title, trigger };
}
