import { openSession } from '../../engine/session.ts';
import { defineCommand } from '../command.ts';
import { loopOptions, loopRequest, WAIT_OPTION } from '../options.ts';
import { taskRequest } from '../spec-argument.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .option('wait', WAIT_OPTION)
      .example('$0 run IA.md', 'Develop, review, fix and gate')
      .example('$0 run IA.md --no-develop', 'Verify the change that is already there')
      .example('$0 run specs/shop', "Run a program's pieces in order"),
  async run(args) {
    const session = openSession();
    const task = await taskRequest(session, 'run', args);
    return runUnattended(session, { ...loopRequest(args, null), ...task }, args);
  },
});
