import { pendingPause } from '../engine/pending.ts';
import type { Archived } from '../workflow/close.ts';
import type { Decision } from '../workflow/decide.ts';
import { again } from '../workflow/endings.ts';
import type { Run } from '../workflow/run.ts';
import type { Pause } from '../workflow/steps.ts';
import { EXIT, type Output } from './command.ts';

const INTERRUPTED: Pause = {
  reason: 'interrupted',
  message: 'The run was interrupted. Its edits and its progress are kept.',
};

/** Why a run stopped, and what to type next. */
export function outcomeOf({ run, steps, archived }: Decision): Required<Output> {
  return archived ? endedOutput(archived) : pausedOutput(run, pendingPause(steps)?.input ?? INTERRUPTED);
}

/** The command for each answer to a pause. */
export function answersTo(run: Run, { reason }: Pause): Record<string, string> {
  const abort = 'veriloop abort';
  if (reason === 'human') return { approve: 'veriloop approve', reject: 'veriloop approve --reject "<why>"' };
  if (reason === 'blindness') return { allow: 'veriloop next --relax "<reason>"', decline: abort };
  return { resume: run.start.host ? 'veriloop next' : again(run), abort };
}

function endedOutput(archived: Archived): Required<Output> {
  const { exit_reason, summary, decision, next, review, prd, archive, archival_failures } = archived;
  const lines = [
    `${exit_reason}: ${summary}`,
    decision && `Decision needed: ${decision}`,
    ...archival_failures.map((failure) => `Archival failure: ${failure}`),
    (review ?? prd ?? archive) && `Written: ${[review, prd, archive].filter(Boolean).join(', ')}`,
    next && `Next: ${next}`,
  ];
  return {
    exit: exit_reason === 'goal_met' ? EXIT.success : EXIT.failure,
    data: archived,
    text: lines.filter(Boolean).join('\n'),
  };
}

function pausedOutput(run: Run, pause: Pause): Required<Output> {
  const { reason, message, detail, retryAt } = pause;
  const answers = answersTo(run, pause);
  const commands = Object.values(answers);
  return {
    exit: EXIT.paused,
    data: { paused: reason, message, detail, retry_at: retryAt, next: commands[0], answers },
    text: [detail && `${detail}\n`, `Paused (${reason}): ${message}`, `Next: ${commands.join('   or   ')}`]
      .filter(Boolean)
      .join('\n'),
  };
}
