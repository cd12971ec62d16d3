import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { changedFiles } from '../workspace/trees.ts';
import { onlyInspects, readsAsProse } from './commands.ts';
import type { CheckRun, ModelCommand, Replay } from './facts.ts';
import { type Lab, loadTree, openLab } from './lab.ts';
import { judgeOutcome, sortChanges } from './outcome.ts';
import { observeCommand } from './run-check.ts';
import { confine, findSandbox, type Sandbox } from './sandbox.ts';

const NOT_RUN: Replay = {
  result: 'blocked',
  evidence: "Not run: no sandbox can start here, and no check of the specification runs the change's code.",
};

/** Runs the commands that show findings, each on a clean copy of the base or the candidate. */
export async function rerunCommands(lab: Lab, tree: string, commands: ModelCommand[]): Promise<Replay[]> {
  const sandbox = await findSandbox();
  // Someone who only reviews a branch has not agreed to run its code.
  const runsAlready = lab.contract.criteria.some(({ command }) => command !== null && !onlyInspects(command));
  if (!sandbox && !runsAlready) return commands.map(() => NOT_RUN);
  await openLab(lab);
  return replayCommands(lab, sandbox, tree, commands);
}

export async function replayCommands(
  lab: Lab,
  sandbox: Sandbox | null,
  tree: string,
  commands: ModelCommand[],
): Promise<Replay[]> {
  const { base, candidate } = lab.target;
  const changed = sortChanges(await changedFiles(lab.repository, base, candidate), tree === base ? 'added' : 'deleted');
  const replays: Replay[] = [];
  for (const each of commands) {
    if (readsAsProse(each.command)) {
      replays.push({ result: 'blocked', evidence: 'Not run: this is a statement, not a command.' });
      continue;
    }
    const ran = await runConfined(lab, sandbox, tree, each);
    const ending = ran.timedOut ? 'Timed out.' : `Exit ${ran.exitCode}.`;
    replays.push({
      result: judgeOutcome(ran, lab.cwd, changed),
      evidence: ran.timedOut || !ran.output ? `${ran.output}\n${ending}`.trim() : ran.output,
    });
  }
  return replays;
}

/** It runs even where `setup` failed: a command that needs no build still gives an answer. */
export async function runConfined(
  lab: Lab,
  sandbox: Sandbox | null,
  tree: string,
  { command, files }: ModelCommand,
): Promise<CheckRun> {
  await loadTree(lab, tree);
  const probes = join(lab.cwd, '.probes');
  if (files) await cp(files, probes, { recursive: true });
  const { ran } = await observeCommand(command, lab, await confine(lab.cwd, sandbox));
  lab.signal.throwIfAborted();
  if (files) await rm(probes, { recursive: true, force: true });
  return ran;
}
