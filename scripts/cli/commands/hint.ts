import { unfinishedRun } from '../../engine/current-run.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand, EXIT } from '../command.ts';
import { onRun, TASK_OPTION } from '../task-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .positional('text', { type: 'string', demandOption: true, describe: 'Advice for the workers, in quotes' })
      .option('task', TASK_OPTION)
      .example('$0 hint "Reuse parseUnit"', 'From a second terminal'),
  async run({ text, task }) {
    if (text.trim() === '') throw new UsageError('A hint needs some words, in quotes.');
    return onRun(task, async (session) => {
      const { run } = unfinishedRun(session);
      session.journal.append({ type: 'hinted', text });
      const said = `Each worker that starts on ${run.start.contract.path} from now on gets the hint. One that is at work does not, and no judge does.`;
      return { exit: EXIT.success, data: { hinted: run.start.contract.path }, text: said };
    });
  },
});
