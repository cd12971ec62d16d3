import { hostDrivenRun } from '../../engine/current-run.ts';
import { pendingPause } from '../../engine/pending.ts';
import { openSession } from '../../engine/session.ts';
import { UsageError } from '../../usage-error.ts';
import { hasBegun } from '../../workflow/events.ts';
import { defineCommand } from '../command.ts';
import { hostStep } from '../host-step.ts';
import { hostOf, RELAX_OPTION } from '../options.ts';

export const command = defineCommand({
  options: (yargs) => yargs.option('relax', RELAX_OPTION).example('$0 next', 'Also resumes after a question'),
  async run(args) {
    const session = openSession();
    const pause = pendingPause(hostDrivenRun(session).steps);
    const host = hostOf(args);
    if (host.relax && pause?.input.reason !== 'blindness')
      throw new UsageError('--relax answers the question about blindness, and none is open.');
    // A pause that arose in the background is shown before it is lifted.
    if (pause && hasBegun(session.journal.read(), pause.key))
      (await import('../../engine/resume.ts')).resume(session, host);
    return hostStep(session);
  },
});
