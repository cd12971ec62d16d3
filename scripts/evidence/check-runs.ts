import { mkdir, readFile, rm } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { digestOfJson } from '../digest.ts';
import { whyRed } from '../workflow/criteria.ts';
import { controlPath } from '../workspace/checkout-state.ts';
import { type Observed, observeCommand, timeoutSecsOf } from './run-check.ts';
import { describeEquipment, holdsTree, loadTree, openScratch, type ScratchCheckout } from './scratch-checkout.ts';

/** One check on one tree. */
export interface CheckRun extends Observed {
  /** Why it is red, or null where it is green. */
  fault: string | null;
}

export interface CheckRunner {
  /** Runs the commands in order, so that one may use what another built. */
  runAll(tree: string): Promise<CheckRun[]>;
  /** The same, but the last run is the first red one. */
  runUntilRed(tree: string, timeoutSecs?: number): Promise<CheckRun[]>;
}

/** Runs one of a round's checks on the candidate, whatever is stored. The first of a series gets a clean checkout. */
export async function runInSeries(scratch: ScratchCheckout, command: string, isFirst: boolean): Promise<CheckRun> {
  const tree = scratch.target.candidate;
  if (isFirst) await openScratch(scratch);
  const loading = !isFirst && (await holdsTree(scratch, tree)) ? null : loadTree(scratch, tree);
  return runAndStore(scratch, tree, command, loading, Infinity);
}

/** Runs checks in an open scratch checkout. Results are stored beside it, so no command runs twice on a tree. */
export function openCheckRunner(scratch: ScratchCheckout, commands: string[]): CheckRunner {
  const run = async (tree: string, stopsAtRed: boolean, timeoutSecs = Infinity): Promise<CheckRun[]> => {
    const runs: CheckRun[] = [];
    let loading: Promise<string | null> | undefined;
    for (const command of commands) {
      let checkRun: CheckRun | null = await readFile(storedPath(scratch, tree, command), 'utf8').then(
        JSON.parse,
        () => null,
      );
      if (!checkRun) {
        loading ??= loadTree(scratch, tree);
        checkRun = await runAndStore(scratch, tree, command, loading, timeoutSecs);
      }
      runs.push(checkRun);
      if (stopsAtRed && checkRun.fault) break;
    }
    return runs;
  };
  return {
    runAll: (tree) => run(tree, false),
    runUntilRed: (tree, timeoutSecs) => run(tree, true, timeoutSecs),
  };
}

/** Drops every stored result. */
export function forgetRuns({ cwd }: ScratchCheckout): Promise<void> {
  return rm(controlPath(cwd, 'runs'), { recursive: true, force: true });
}

export function areGreen(runs: CheckRun[]): boolean {
  return runs.every(({ fault }) => fault === null);
}

/** `loading` puts the tree in the checkout, and gives the output of a `setup` command that failed. */
async function runAndStore(
  scratch: ScratchCheckout,
  tree: string,
  command: string,
  loading: Promise<string | null> | null,
  timeoutSecs: number,
): Promise<CheckRun> {
  const began = performance.now();
  const failure = await loading;
  const checkRun = failure === null ? await runAndCompare(scratch, command, timeoutSecs) : unbuilt(command, failure);
  checkRun.milliseconds = performance.now() - began;
  scratch.signal.throwIfAborted();
  // A run that a budget cut short says nothing about the tree.
  if (!checkRun.ran.timedOut || timeoutSecs >= timeoutSecsOf(scratch.config)) {
    await mkdir(controlPath(scratch.cwd, 'runs'), { recursive: true });
    await writeFileAtomic(storedPath(scratch, tree, command), JSON.stringify(checkRun), { fsync: false });
  }
  return checkRun;
}

function storedPath(scratch: ScratchCheckout, tree: string, command: string): string {
  const key = digestOfJson([tree, command, describeEquipment(scratch), timeoutSecsOf(scratch.config)]);
  return controlPath(scratch.cwd, 'runs', `${key}.json`);
}

/** Runs a check in `scratch.cwd`, and holds it against what each of its criteria expects. */
export async function runAndCompare(
  scratch: ScratchCheckout,
  command: string,
  timeoutSecs = Infinity,
): Promise<CheckRun> {
  const criteria = scratch.contract.criteria.filter((criterion) => criterion.command === command);
  const observed = await observeCommand(command, {
    ...scratch,
    config: { ...scratch.config, check_timeout_secs: Math.min(timeoutSecs, timeoutSecsOf(scratch.config)) },
    expected: criteria.flatMap(({ expect }) => expect.contains),
  });
  return { ...observed, fault: criteria.map((criterion) => whyRed(criterion, observed.ran)).find(Boolean) ?? null };
}

function unbuilt(command: string, output: string): CheckRun {
  const ran = { command, exitCode: null, timedOut: false, output, found: [], tests: null, setupFailed: true };
  return { ran, tally: null, milliseconds: 0, fault: 'The setup command failed.' };
}
