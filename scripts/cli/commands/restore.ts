import { asController } from '../../engine/controller.ts';
import { currentRun } from '../../engine/current-run.ts';
import { restoreWorktree } from '../../engine/restore.ts';
import { openSession } from '../../engine/session.ts';
import { tidy } from '../../engine/tidy.ts';
import { idOf, type KeptTree, listKeptTrees } from '../../store/kept-trees.ts';
import { UsageError } from '../../usage-error.ts';
import { nameSome } from '../../wording.ts';
import { defineCommand, EXIT, type Output } from '../command.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('tree', { type: 'string', describe: 'A kept tree, to have exactly that' })
      .option('list', { type: 'boolean', conflicts: 'tree', describe: 'Show the kept trees' })
      .option('ignored', {
        type: 'boolean',
        default: false,
        describe: 'Only the files that no snapshot holds, such as ignored ones',
      })
      .example('$0 restore', "Undo the last run's edits and keep yours; all is saved first")
      .example('$0 restore --list', 'Also shows the tree after each worker'),
  async run({ tree, list, ignored }) {
    const session = openSession();
    if (list) return listing(listKeptTrees(session.stateDir));
    return asController(session, async () => {
      if (currentRun(session)?.result === null) {
        throw new UsageError('A run is unfinished. End it with `veriloop abort`, then restore.');
      }
      await tidy(session);
      const { restored, saved, isChanged, spared, unrestored } = await restoreWorktree(session, tree, ignored);
      const undo = `veriloop restore ${idOf(saved)}`;
      const what = `${ignored ? 'the ignored files of ' : ''}${describe(restored)}`;
      const lines = [
        isChanged ? `Restored ${what}. What was there is saved.` : `There is nothing to restore from ${what}.`,
        spared.length > 0 && `Your own edits stay, in ${nameSome(spared)}.`,
        unrestored.length > 0 && `A link or too large to keep, and so not restored: ${nameSome(unrestored)}.`,
        isChanged && `To undo: ${undo}`,
      ];
      const data = { restored: restored.tree, saved: saved.tree, undo, spared, unrestored };
      return {
        exit: unrestored.length > 0 ? EXIT.failure : EXIT.success,
        data,
        text: lines.filter(Boolean).join('\n'),
      };
    });
  },
});

/** Leaves out a tree that is there only to say whose an edit is. */
function listing(all: KeptTree[]): Output {
  const repeats = (kept: KeptTree, index: number): boolean =>
    kept.label.startsWith('before ') && idOf(kept) === idOf(all[index - 1] ?? kept);
  const shown = all.filter((kept, index) => kept.label !== 'restored' && !repeats(kept, index));
  const trees = shown.map((kept) => ({ id: idOf(kept), at: kept.at, of: kept.of, label: kept.label, tree: kept.tree }));
  return { exit: EXIT.success, data: { trees }, text: shown.map(describe).join('\n') || 'No tree is kept here.' };
}

function describe(kept: KeptTree): string {
  return `${idOf(kept)} (${kept.of}, ${kept.at}: ${kept.label})`;
}
