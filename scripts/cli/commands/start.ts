import { openSession } from '../../engine/session.ts';
import { defineCommand } from '../command.ts';
import { runHosted } from '../hosted.ts';
import { HOST_OPTIONS, hostOf, loopOptions, loopRequest } from '../options.ts';
import { taskRequest } from '../spec-argument.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .options(HOST_OPTIONS)
      .example('$0 start IA.md --fresh-agents', 'What the run-review-loop skill calls')
      .example('$0 start specs/shop --fresh-agents', "A program's pieces in order"),
  async run(args) {
    const session = openSession();
    const task = await taskRequest(session, 'run', args);
    return runHosted(session, { ...loopRequest(args, hostOf(args)), ...task });
  },
});
