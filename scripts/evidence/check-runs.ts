import { whyRed } from '../workflow/criteria.ts';
import { onlyReads, startsTests } from './commands.ts';
import { importFromCheckout } from './editable-installs.ts';
import { PLANTED_MESSAGE } from './plant.ts';
import { type Observed, observeCommand } from './run-check.ts';
import { equipScratch, holdsTree, loadTree, type ScratchCheckout } from './scratch-checkout.ts';
import { expectedOf, readRun, storeRun } from './stored-runs.ts';

/** One check on one tree. */
export interface CheckRun extends Observed {
  /** Why it is red, or null where it is green. */
  fault: string | null;
}

export interface CheckRunner {
  /** Runs these of the commands in order, each after the earlier ones whose build it may use. It stops at a run that `settles`. */
  run(tree: string, wanted: string[], settles?: (run: CheckRun) => boolean): Promise<CheckRun[]>;
}

/** Runs one of a round's checks on the candidate, whatever is stored. The first of a series gets a clean checkout. */
export async function runInSeries(scratch: ScratchCheckout, command: string, isFirst: boolean): Promise<CheckRun> {
  const tree = scratch.target.candidate;
  if (isFirst) return runAndStore(scratch, tree, command, await equipScratch(scratch));
  const failure = (await holdsTree(scratch, tree)) ? null : await loadTree(scratch, tree);
  return runAndStore(scratch, tree, command, failure);
}

/** Runs checks in an open scratch checkout. A result that is stored is not sought again. */
export function openCheckRunner(scratch: ScratchCheckout, commands: string[]): CheckRunner {
  // The repository's own test command stands alone. A specification's checks may build for one another.
  const mayBuild = (command: string) => !onlyReads(command) && !(scratch.unspecified && startsTests(command));
  return {
    async run(tree, wanted, settles) {
      const runs: CheckRun[] = [];
      let loading: Promise<string | null> | undefined;
      let builds: string[] = [];
      for (const command of commands) {
        const stored = wanted.includes(command) ? await readRun(scratch, tree, command) : null;
        let run = stored && judge(scratch, stored);
        if (!run && wanted.includes(command)) {
          loading ??= loadTree(scratch, tree);
          for (const build of builds) await runAndStore(scratch, tree, build, await loading);
          builds = [];
          run = await runAndStore(scratch, tree, command, await loading);
        } else if (mayBuild(command)) builds.push(command);
        if (!run) continue;
        runs.push(run);
        if (settles?.(run)) break;
      }
      return runs;
    },
  };
}

export function commandsOfRuns(runs: CheckRun[]): string[] {
  return runs.map(({ ran }) => ran.command);
}

export function isRed({ fault }: CheckRun): boolean {
  return fault !== null;
}

/** Runs a check in `scratch.cwd`, and holds it against what each of its criteria expects. */
export async function runAndCompare(scratch: ScratchCheckout, command: string): Promise<CheckRun> {
  const expected = [...expectedOf(scratch, command), PLANTED_MESSAGE];
  const observed = await observeCommand(await importFromCheckout(scratch, command), { ...scratch, expected });
  return judge(scratch, { ...observed, ran: { ...observed.ran, command } });
}

/** `failure` is the output of a `setup` command that failed. */
async function runAndStore(
  scratch: ScratchCheckout,
  tree: string,
  command: string,
  failure: string | null,
): Promise<CheckRun> {
  const run = failure === null ? await runAndCompare(scratch, command) : judge(scratch, unbuilt(command, failure));
  scratch.signal.throwIfAborted();
  await storeRun(scratch, tree, run, !isRed(run));
  return run;
}

function judge({ contract }: ScratchCheckout, observed: Observed): CheckRun {
  const criteria = contract.criteria.filter(({ command }) => command === observed.ran.command);
  return { ...observed, fault: criteria.map((criterion) => whyRed(criterion, observed.ran)).find(Boolean) ?? null };
}

function unbuilt(command: string, output: string): Observed {
  const ran = { command, exitCode: null, timedOut: false, output, found: [], tests: null, setupFailed: true };
  return { ran, tally: null, milliseconds: 0 };
}
