import { mkdir, readFile, rm } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { digestOfJson } from '../digest.ts';
import { whyRed } from '../workflow/criteria.ts';
import { controlPath } from '../workspace/checkout-state.ts';
import { type Observed, observeCommand, timeoutSecsOf } from './run-check.ts';
import { describeEquipment, loadTree, type ScratchCheckout } from './scratch-checkout.ts';

/** One check on one tree. */
export interface CheckRun extends Observed {
  /** Why it is red, or null where it is green. */
  fault: string | null;
}

export interface CheckRunner {
  /** Runs the commands in order, as in the worktree, so that one may use what another built. */
  runAll(tree: string): Promise<CheckRun[]>;
  /** The same, but the last run is the first red one. */
  runUntilRed(tree: string, timeoutSecs?: number): Promise<CheckRun[]>;
  /** Drops every stored result. */
  forget(): Promise<void>;
}

/** Runs checks in an open scratch checkout. Results are stored beside it, so no command runs twice on a tree, even in a later step. */
export function openCheckRunner(scratch: ScratchCheckout, commands: string[]): CheckRunner {
  const folder = controlPath(scratch.cwd, 'runs');
  const run = async (tree: string, stopsAtRed: boolean, timeoutSecs = Infinity): Promise<CheckRun[]> => {
    const runs: CheckRun[] = [];
    let loading: Promise<string | null> | undefined;
    for (const command of commands) {
      const path = `${folder}/${digestOfJson([tree, command, describeEquipment(scratch), timeoutSecsOf(scratch.config)])}.json`;
      let checkRun: CheckRun | null = await readFile(path, 'utf8').then(JSON.parse, () => null);
      if (!checkRun) {
        const began = performance.now();
        loading ??= loadTree(scratch, tree);
        const failure = await loading;
        checkRun = failure === null ? await runAndCompare(scratch, command, timeoutSecs) : unbuilt(command, failure);
        checkRun.milliseconds = performance.now() - began;
        scratch.signal.throwIfAborted();
        // A run that a budget cut short says nothing about the tree.
        if (!checkRun.ran.timedOut || timeoutSecs >= timeoutSecsOf(scratch.config)) {
          await mkdir(folder, { recursive: true });
          await writeFileAtomic(path, JSON.stringify(checkRun), { fsync: false });
        }
      }
      runs.push(checkRun);
      if (stopsAtRed && checkRun.fault) break;
    }
    return runs;
  };
  return {
    runAll: (tree) => run(tree, false),
    runUntilRed: (tree, timeoutSecs) => run(tree, true, timeoutSecs),
    forget: () => rm(folder, { recursive: true, force: true }),
  };
}

export function areGreen(runs: CheckRun[]): boolean {
  return runs.every(({ fault }) => fault === null);
}

async function runAndCompare(scratch: ScratchCheckout, command: string, timeoutSecs: number): Promise<CheckRun> {
  const criteria = scratch.contract.criteria.filter((criterion) => criterion.command === command);
  const observed = await observeCommand(command, {
    ...scratch,
    config: { ...scratch.config, check_timeout_secs: Math.min(timeoutSecs, timeoutSecsOf(scratch.config)) },
    expected: criteria.flatMap(({ expect }) => expect.contains),
  });
  return { ...observed, fault: criteria.map((criterion) => whyRed(criterion, observed.ran)).find(Boolean) ?? null };
}

function unbuilt(command: string, output: string): CheckRun {
  const ran = { command, exitCode: null, timedOut: false, output, found: [], tests: null };
  return { ran, tally: null, milliseconds: 0, fault: 'The setup command failed.' };
}
