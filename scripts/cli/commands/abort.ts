import { advance } from '../../engine/advance.ts';
import { unfinishedRun } from '../../engine/current-run.ts';
import { openSession } from '../../engine/session.ts';
import { defineCommand } from '../command.ts';
import { hostStep } from '../host-step.ts';
import { outcomeOf } from '../outcome.ts';

export const command = defineCommand({
  options: (yargs) => yargs.example('$0 abort', 'Archive the run as it stands'),
  async run() {
    const session = openSession();
    const { run } = unfinishedRun(session);
    session.journal.append({ type: 'aborted' });
    return run.start.host ? hostStep(session) : outcomeOf(await advance(session));
  },
});
