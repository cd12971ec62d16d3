import { mkdir, readFile, rm } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { digestOfJson } from '../digest.ts';
import { judgeCheck } from '../findings/judge-check.ts';
import { controlPath } from '../workspace/checkout-state.ts';
import { describeEquipment, type Lab, loadTree } from './lab.ts';
import { type Observed, observeCommand, timeoutSecsOf } from './run-check.ts';

/** One check on one tree. */
export interface Trial extends Observed {
  /** Why it is red, or null where it is green. */
  fault: string | null;
}

export interface Trials {
  /** Runs the commands in order, as in the worktree, so that one may use what another built. */
  runAll(tree: string): Promise<Trial[]>;
  /** The same, but the last trial is the first red one. */
  runUntilRed(tree: string, timeoutSecs?: number): Promise<Trial[]>;
  /** Drops every stored result. */
  forget(): Promise<void>;
}

/** Runs checks in an open lab. Results are stored beside it, so no command runs twice on a tree, even in a later step. */
export function openTrials(lab: Lab, commands: string[]): Trials {
  const folder = controlPath(lab.cwd, 'trials');
  const run = async (tree: string, stopsAtRed: boolean, timeoutSecs = Infinity): Promise<Trial[]> => {
    const trials: Trial[] = [];
    let loading: Promise<string | null> | undefined;
    for (const command of commands) {
      const path = `${folder}/${digestOfJson([tree, command, describeEquipment(lab), timeoutSecsOf(lab.config)])}.json`;
      let trial: Trial | null = await readFile(path, 'utf8').then(JSON.parse, () => null);
      if (!trial) {
        const began = performance.now();
        loading ??= loadTree(lab, tree);
        const failure = await loading;
        trial = failure === null ? await runTrial(lab, command, timeoutSecs) : unbuilt(command, failure);
        trial.milliseconds = performance.now() - began;
        lab.signal.throwIfAborted();
        // A run that a budget cut short says nothing about the tree.
        if (!trial.ran.timedOut || timeoutSecs >= timeoutSecsOf(lab.config)) {
          await mkdir(folder, { recursive: true });
          await writeFileAtomic(path, JSON.stringify(trial), { fsync: false });
        }
      }
      trials.push(trial);
      if (stopsAtRed && trial.fault) break;
    }
    return trials;
  };
  return {
    runAll: (tree) => run(tree, false),
    runUntilRed: (tree, timeoutSecs) => run(tree, true, timeoutSecs),
    forget: () => rm(folder, { recursive: true, force: true }),
  };
}

export function areGreen(trials: Trial[]): boolean {
  return trials.every(({ fault }) => fault === null);
}

async function runTrial(lab: Lab, command: string, timeoutSecs: number): Promise<Trial> {
  const criteria = lab.contract.criteria.filter((criterion) => criterion.command === command);
  const observed = await observeCommand(command, {
    ...lab,
    config: { ...lab.config, check_timeout_secs: Math.min(timeoutSecs, timeoutSecsOf(lab.config)) },
    expected: criteria.flatMap(({ expect }) => expect.contains),
  });
  return { ...observed, fault: criteria.map((criterion) => judgeCheck(criterion, observed.ran)).find(Boolean) ?? null };
}

function unbuilt(command: string, output: string): Trial {
  const ran = { command, exitCode: null, timedOut: false, output, found: [], tests: null };
  return { ran, tally: null, milliseconds: 0, fault: 'The setup command failed.' };
}
