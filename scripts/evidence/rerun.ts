import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CommandRun, ModelCommand, Replay } from '../workflow/facts.ts';
import { changedFiles, hasTree } from '../workspace/trees.ts';
import { outcomeOfCommand, sortChanges } from './command-outcome.ts';
import { onlyInspects, readsAsProse } from './commands.ts';
import { importFromCheckout } from './editable-installs.ts';
import { observeCommand } from './run-check.ts';
import { confine, findSandbox, type Sandbox } from './sandbox.ts';
import { loadTree, openScratch, type ScratchCheckout } from './scratch-checkout.ts';

const NOT_RUN: Replay = {
  result: 'blocked',
  evidence: "Not run: no sandbox can start here, and no check of the specification runs the change's code.",
};

/** Runs the commands that show findings, each on a clean copy of a tree. */
export async function rerunCommands(
  scratch: ScratchCheckout,
  tree: string,
  commands: ModelCommand[],
): Promise<Replay[]> {
  const sandbox = await findSandbox();
  // Someone who only reviews a branch has not agreed to run its code.
  const runsAlready = scratch.contract.criteria.some(({ command }) => command !== null && !onlyInspects(command));
  if (!sandbox && !runsAlready) return commands.map(() => NOT_RUN);
  if (!(await hasTree(scratch.repository, tree)))
    return commands.map(() => ({ result: 'blocked', evidence: 'Not run: that snapshot is not on this machine.' }));
  await openScratch(scratch);
  return replayCommands(scratch, sandbox, tree, commands);
}

export async function replayCommands(
  scratch: ScratchCheckout,
  sandbox: Sandbox | null,
  tree: string,
  commands: ModelCommand[],
): Promise<Replay[]> {
  const { base, candidate } = scratch.target;
  const changed = sortChanges(
    await changedFiles(scratch.repository, base, candidate),
    tree === base ? 'added' : 'deleted',
  );
  const replays: Replay[] = [];
  for (const each of commands) {
    if (readsAsProse(each.command)) {
      replays.push({ result: 'blocked', evidence: 'Not run: this is a statement, not a command.' });
      continue;
    }
    const ran = await runConfined(scratch, sandbox, tree, each);
    const ending = ran.timedOut ? 'Timed out.' : `Exit ${ran.exitCode}.`;
    replays.push({
      result: outcomeOfCommand(ran, scratch.cwd, changed),
      evidence: ran.timedOut || !ran.output ? `${ran.output}\n${ending}`.trim() : ran.output,
    });
  }
  return replays;
}

/** It runs even where `setup` failed: a command that needs no build still gives an answer. */
export async function runConfined(
  scratch: ScratchCheckout,
  sandbox: Sandbox | null,
  tree: string,
  { command, files }: ModelCommand,
): Promise<CommandRun> {
  await loadTree(scratch, tree);
  const probes = join(scratch.cwd, '.probes');
  if (files) await cp(files, probes, { recursive: true });
  const { ran } = await observeCommand(
    await importFromCheckout(scratch, command),
    scratch,
    await confine(scratch.cwd, sandbox),
  );
  scratch.signal.throwIfAborted();
  if (files) await rm(probes, { recursive: true, force: true });
  return { ...ran, command };
}
