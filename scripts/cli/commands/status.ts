import { openSession } from '../../engine/session.ts';
import { defineCommand, EXIT } from '../command.ts';
import { runStatus } from '../run-status.ts';

export const command = defineCommand({
  options: (yargs) => yargs.example('$0 status --json', ''),
  run: async () => ({ exit: EXIT.success, ...runStatus(openSession()) }),
});
