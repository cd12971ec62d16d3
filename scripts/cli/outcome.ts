import { pendingPause } from '../engine/pending.ts';
import type { Archived } from '../workflow/close.ts';
import type { Decision } from '../workflow/decide.ts';
import { again } from '../workflow/endings.ts';
import type { Run } from '../workflow/run.ts';
import type { Pause } from '../workflow/steps.ts';
import { attemptData, attemptLines } from './attempt-output.ts';
import { EXIT, type Output, type TextOutput } from './command.ts';
import { sameAsLines } from './same-as-hint.ts';

const INTERRUPTED: Pause = {
  reason: 'interrupted',
  message: 'The run was interrupted. Its edits and its progress are kept.',
};

/** Why a run stopped, and what to type next. */
export function outcomeOf({ run, steps, archived }: Decision): TextOutput {
  if (archived && run.stage) return stageOutput(run, archived);
  return archived ? endedOutput(run, archived) : pausedOutput(run, pendingPause(steps)?.input ?? INTERRUPTED);
}

/** The command for each answer to a pause. */
export function answersTo(run: Run, { reason }: Pause): Record<string, string> {
  const abort = 'veriloop abort';
  if (reason === 'human') return { approve: 'veriloop approve', reject: 'veriloop approve --reject "<why>"' };
  if (reason === 'blindness') return { allow: 'veriloop next --relax "<reason>"', decline: abort };
  return { resume: run.start.host ? 'veriloop next' : again(run), abort };
}

function endedOutput(run: Run, archived: Archived): TextOutput {
  const { exit_reason, summary } = archived;
  const lines = [`${exit_reason}: ${summary}`, ...sameAsLines(run, archived), ...closingLines(archived)];
  return {
    exit: exit_reason === 'goal_met' ? EXIT.success : EXIT.failure,
    data: archived,
    text: lines.filter(Boolean).join('\n'),
  };
}

/** How the stage ended: on a verdict, at the limit of its reworks, or with a fixer. */
export function stageOutcome({ exit_reason, verdict }: Archived): { exit: Output['exit']; outcome: object } {
  const exit = exit_reason === 'goal_met' ? EXIT.success : EXIT.failure;
  if (!verdict)
    return { exit, outcome: exit === EXIT.success ? { fixed: true } : { fixed: false, passed: false, exit_reason } };
  const outcome = { passed: verdict.passed, reason: verdict.reason };
  if (exit_reason !== 'iteration_cap') return { exit, outcome };
  return { exit: EXIT.paused, outcome: { ...outcome, paused: 'rework_limit' } };
}

function stageOutput(run: Run, archived: Archived): TextOutput {
  const { verdict, summary, decision, next, archive, archival_failures } = archived;
  const { exit, outcome } = stageOutcome(archived);
  const note = run.stage?.note ?? null;
  const notes = verdict
    ? (run.start.stage?.notes.filter((each) => !verdict.notes.includes(each)) ?? [])
    : [...run.notes];
  const lines = [
    ...(verdict ? attemptLines(verdict) : []),
    ...[...notes, ...(note && !verdict ? [note] : [])].map((each) => `  note: ${each}`),
    exit === EXIT.paused ? `Paused (rework_limit): ${summary}` : summary,
    verdict &&
      verdict.number === run.start.stage?.past.number &&
      'This verdict was already on record; --again verifies anew.',
    ...sameAsLines(run, archived),
    ...closingLines(archived),
  ];
  const about = verdict
    ? attemptData({ ...verdict, notes: [...verdict.notes, ...notes] })
    : { notes, attempt_note: note };
  return {
    exit,
    data: { ...about, ...outcome, summary, decision, next, archive, archival_failures },
    text: lines.filter(Boolean).join('\n'),
  };
}

function closingLines({ decision, next, review, prd, archive, archival_failures }: Archived): (string | null)[] {
  return [
    decision && `Decision needed: ${decision}`,
    ...archival_failures.map((failure) => `Archival failure: ${failure}`),
    (review ?? prd ?? archive) && `Written: ${[review, prd, archive].filter(Boolean).join(', ')}`,
    next && `Next: ${next}`,
  ];
}

function pausedOutput(run: Run, pause: Pause): TextOutput {
  const { reason, message, detail, retryAt } = pause;
  const answers = answersTo(run, pause);
  const commands = Object.values(answers);
  return {
    exit: EXIT.paused,
    data: {
      ...(run.stage && { passed: false, reason }),
      paused: reason,
      message,
      detail,
      retry_at: retryAt,
      next: commands[0],
      answers,
    },
    text: [
      detail && `${detail}\n`,
      `Paused (${reason}): ${message.replace(`${reason}: `, '')}`,
      `Next: ${commands.join('   or   ')}`,
    ]
      .filter(Boolean)
      .join('\n'),
  };
}
