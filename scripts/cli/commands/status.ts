import { pendingDelegation, pendingPause } from '../../engine/pending.ts';
import { openSession } from '../../engine/session.ts';
import { lockOwner } from '../../store/lock.ts';
import { timelineOf } from '../../workflow/timeline.ts';
import { defineCommand, EXIT } from '../command.ts';
import { currentRun } from '../current-run.ts';
import { outcomeOf } from '../outcome.ts';

export const command = defineCommand({
  options: (yargs) => yargs.example('$0 status --json', ''),
  async run() {
    const session = openSession();
    const decision = currentRun(session);
    if (!decision)
      return {
        exit: EXIT.success,
        data: { state: 'none' },
        text: 'No run has started here.\nNext: veriloop run IA.md',
      };

    const { run, steps, archived } = decision;
    const about = { spec: run.start.contract.path, iteration: run.iterations.length };
    const heading = `${about.spec}${about.iteration > 0 ? `, iteration ${about.iteration}` : ''}`;
    const active = pendingDelegation(steps) ?? (lockOwner(session.stateDir) && !pendingPause(steps));
    if (archived || !active) {
      const { data, text } = outcomeOf(decision);
      return {
        exit: EXIT.success,
        data: { state: archived ? 'ended' : 'paused', ...about, ...data },
        text: `${heading}\n${text}`,
      };
    }
    const running = timelineOf(session.journal.read())
      .filter(({ ended_at }) => ended_at === null)
      .map(({ label }) => label);
    return {
      exit: EXIT.success,
      data: { state: 'running', ...about, running },
      text: `${heading}\nRunning: ${running.join(', ')}`,
    };
  },
});
