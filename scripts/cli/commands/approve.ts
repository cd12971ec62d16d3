import { asController } from '../../engine/controller.ts';
import { unfinishedRun } from '../../engine/current-run.ts';
import { pendingPause } from '../../engine/pending.ts';
import { answerPause } from '../../engine/resume.ts';
import { UsageError } from '../../usage-error.ts';
import { defineCommand } from '../command.ts';
import { withDelivery } from '../delivering.ts';
import { hostStep } from '../host-step.ts';
import { WAIT_OPTION } from '../options.ts';
import { outcomeOf } from '../outcome.ts';
import { onRun, TASK_OPTION } from '../task-argument.ts';
import { showExecution } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) =>
    yargs
      .option('reject', {
        type: 'string',
        requiresArg: true,
        describe: 'Make it a Failed finding instead, and say why',
      })
      .option('task', TASK_OPTION)
      .option('wait', WAIT_OPTION)
      .example('$0 approve --reject "The old test is right"', ''),
  run: ({ reject, wait, task, json }) =>
    onRun(task, async (session) => {
      const { run, steps } = unfinishedRun(session);
      const pause = pendingPause(steps);
      if (pause?.input.reason !== 'human')
        throw new UsageError('Nothing is waiting for approval. `veriloop status` shows where the run is.');
      if (reject?.trim() === '') throw new UsageError('--reject needs one reason, which the fixer gets.');

      const answer = (): void =>
        answerPause(session, pause, reject ? { answer: 'reject', reason: reject } : { answer: 'approve' });
      if (run.start.host) {
        answer();
        return hostStep(session);
      }
      const output = await asController(session, async (signal) => {
        answer();
        return outcomeOf(await showExecution(session, signal, { wait }));
      });
      const { plan, contract, program } = run.start;
      const request = { plan: { ...plan, develop: true }, host: null, spec: contract.path, program };
      return withDelivery(session, request, output, { wait, json });
    }),
});
