import { workOff } from '../../engine/execute.ts';
import { openSession } from '../../engine/session.ts';
import { defineCommand, EXIT } from '../command.ts';

/** The detached process of a host-driven run. It lives only while the controller has steps to perform. */
export const command = defineCommand({
  options: (yargs) => yargs,
  async run() {
    await workOff(openSession());
    return { exit: EXIT.success, data: {} };
  },
});
