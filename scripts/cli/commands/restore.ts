import { asController } from '../../engine/controller.ts';
import { currentRun } from '../../engine/current-run.ts';
import { restoreWorktree } from '../../engine/restore.ts';
import { openSession } from '../../engine/session.ts';
import { tidy } from '../../engine/tidy.ts';
import { type KeptTree, listKeptTrees } from '../../store/kept-trees.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand, EXIT, type Output } from '../command.ts';

const SHOWN_DIGITS = 10;

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('tree', { type: 'string', describe: 'A kept tree; by default, the start of the last run' })
      .option('list', { type: 'boolean', conflicts: 'tree', describe: 'Show the kept trees' })
      .example('$0 restore', "Undo the last run's edits; they are saved first")
      .example('$0 restore --list', 'Also shows the tree after each worker'),
  async run({ tree, list }) {
    const session = openSession();
    if (list) return listing(listKeptTrees(session.stateDir));
    return asController(session, async () => {
      if (currentRun(session)?.result === null) {
        throw new UsageError('A run is unfinished. End it with `veriloop abort`, then restore.');
      }
      await tidy(session);
      const { restored, saved } = await restoreWorktree(session, tree);
      const undo = `veriloop restore ${saved.slice(0, SHOWN_DIGITS)}`;
      const text =
        saved === restored.tree
          ? `The worktree already is ${describe(restored)}.`
          : `Restored ${describe(restored)}. What was there is saved.\nTo undo: ${undo}`;
      return { exit: EXIT.success, data: { restored: restored.tree, saved, undo }, text };
    });
  },
});

function listing(trees: KeptTree[]): Output {
  return { exit: EXIT.success, data: { trees }, text: trees.map(describe).join('\n') || 'No tree is kept here.' };
}

function describe({ tree, of, label, at }: KeptTree): string {
  return `${tree.slice(0, SHOWN_DIGITS)} (${of}, ${at}: ${label})`;
}
