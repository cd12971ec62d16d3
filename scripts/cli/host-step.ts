import { advance } from '../engine/advance.ts';
import { isForController, labelOf, nextDelegations, pendingPause } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { callFiles } from '../store/call-files.ts';
import { hasBegun } from '../workflow/events.ts';
import type { Result } from '../workflow/result.ts';
import type { Run } from '../workflow/run.ts';
import type { Call, Pause, Step } from '../workflow/steps.ts';
import { EXIT, type Output } from './command.ts';
import { answersTo, headOf } from './outcome.ts';

/** A step goes into the host's context. `status` and REVIEW.md have the long texts. */
const MAX_STEP_BYTES = 598;

/** Moves the run on, and tells the host what to do next. */
export async function hostStep(session: Session): Promise<Output> {
  const { run, steps, result } = await advance(session);
  if (result?.reason === 'passed')
    return (await (await import('./hosted.ts')).afterPass(session, run, result)) ?? report(run, result);
  if (result) return report(run, result);
  const calls = nextDelegations(steps, run.start.host, false).map((step) => delegation(noteShown(session, step).input));
  if (calls[0]) return { exit: EXIT.success, data: calls.length > 1 ? { do: 'delegate_all', steps: calls } : calls[0] };
  const pause = pendingPause(steps);
  if (pause && !steps.some((step) => isForController(step, false))) return ask(run, noteShown(session, pause).input);
  return { exit: EXIT.success, data: { do: 'wait', next: 'veriloop next' } };
}

/** Shortens one text field until the step fits. */
export function fitted<Data extends object>(data: Data, field: keyof Data): Data {
  let characters = [...String(data[field])];
  let shown = data;
  while (characters.length > 0 && Buffer.byteLength(JSON.stringify(shown)) > MAX_STEP_BYTES) {
    characters = characters.slice(0, Math.min(characters.length - 8, MAX_STEP_BYTES));
    shown = { ...data, [field]: `${characters.join('')}... (see veriloop status)` };
  }
  return shown;
}

function noteShown<Shown extends Step>({ journal }: Session, step: Shown): Shown {
  if (!hasBegun(journal.read(), step.key))
    journal.append({ type: 'began', key: step.key, kind: step.kind, ...labelOf(step) });
  return step;
}

function delegation({ id, role, folder, cwd, model, retry }: Call): object {
  const { brief, task, reply } = callFiles(folder);
  return {
    do: retry ? 'reformat' : 'delegate',
    step: id,
    role,
    brief,
    task,
    cwd,
    result: reply,
    model,
    agent_id: retry?.session ?? undefined,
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

function report(run: Run, result: Result): Output {
  const { summary, next, review, prd, archive, archival_failures: failures } = result;
  const { exit, head } = headOf(run, result);
  const documents = run.start.plan.record === 'run' ? { review, prd } : { show: 'veriloop status' };
  const data = {
    do: 'report',
    ...head,
    summary,
    ...documents,
    archive,
    next: next ?? undefined,
    archival_failures: failures.length || undefined,
  };
  return { exit, data: fitted(data, 'summary') };
}
