import { advance } from '../../engine/advance.ts';
import { unfinishedRun } from '../../engine/current-run.ts';
import { defineCommand } from '../command.ts';
import { hostStep } from '../host-step.ts';
import { outcomeOf } from '../outcome.ts';
import { onRun, TASK_OPTION } from '../task-argument.ts';

export const command = defineCommand({
  options: (yargs) => yargs.option('task', TASK_OPTION).example('$0 abort', 'Archive the run as it stands'),
  run: ({ task }) =>
    onRun(task, async (session) => {
      const { run } = unfinishedRun(session);
      session.journal.append({ type: 'aborted' });
      return run.start.host ? hostStep(session) : outcomeOf(await advance(session));
    }),
});
