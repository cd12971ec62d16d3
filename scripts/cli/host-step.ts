import { advance } from '../engine/advance.ts';
import { labelOf } from '../engine/labels.ts';
import { isForController, pendingDelegation, pendingPause } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { callFiles } from '../store/call-files.ts';
import type { Archived } from '../workflow/close.ts';
import { hasBegun } from '../workflow/events.ts';
import type { Run } from '../workflow/run.ts';
import type { Call, Pause, Step } from '../workflow/steps.ts';
import { EXIT, type Output } from './command.ts';
import { fitted } from './fit-step.ts';
import { answersTo, stageOutcome } from './outcome.ts';

/** Moves the run on, and tells the host what to do next. */
export async function hostStep(session: Session): Promise<Output> {
  const { run, steps, archived } = await advance(session);
  const { program } = run.start;
  if (program && archived?.exit_reason === 'goal_met') {
    const { afterRun } = await import('./host-program.ts');
    return (await afterRun(session, program, run.start, archived)) ?? hostStep(session);
  }
  if (archived) return run.stage ? stageReport(archived) : report(archived);
  const delegation = pendingDelegation(steps);
  if (delegation) return delegate(noteShown(session, delegation).input);
  const pause = pendingPause(steps);
  if (pause && !steps.some((step) => isForController(step, false))) return ask(run, noteShown(session, pause).input);
  return { exit: EXIT.success, data: { do: 'wait', next: 'veriloop next' } };
}

function noteShown<Shown extends Step>({ journal }: Session, step: Shown): Shown {
  if (!hasBegun(journal.read(), step.key))
    journal.append({ type: 'began', key: step.key, kind: step.kind, ...labelOf(step) });
  return step;
}

function delegate({ id, role, folder, cwd, model, retry }: Call): Output {
  const { brief, task, reply } = callFiles(folder);
  return {
    exit: EXIT.success,
    data: { do: retry ? 'reformat' : 'delegate', step: id, role, brief, task, cwd, result: reply, model },
  };
}

function ask(run: Run, pause: Pause): Output {
  const { reason, message, detail, retryAt } = pause;
  const data = {
    do: 'ask',
    paused: reason,
    question: message,
    show: detail && 'veriloop status',
    retry_at: retryAt,
    answers: answersTo(run, pause),
  };
  return { exit: EXIT.paused, data: fitted(data, 'question') };
}

function report({ exit_reason, summary, next, review, prd, archive, archival_failures: failures }: Archived): Output {
  const data = {
    do: 'report',
    exit_reason,
    summary,
    review,
    prd,
    archive,
    next: next ?? undefined,
    archival_failures: failures.length || undefined,
  };
  return { exit: exit_reason === 'goal_met' ? EXIT.success : EXIT.failure, data: fitted(data, 'summary') };
}

function stageReport(archived: Archived): Output {
  const { exit, outcome } = stageOutcome(archived);
  const { summary, archive, next } = archived;
  const data = { do: 'report', ...outcome, summary, archive, show: 'veriloop status', next: next ?? undefined };
  return { exit, data: fitted(data, 'summary') };
}
