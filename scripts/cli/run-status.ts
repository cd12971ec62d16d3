import { pendingDelegation, pendingPause } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { lockOwner } from '../store/lock.ts';
import { type Attempt, listAttempts, readAttempt } from '../store/tasks.ts';
import type { Decision } from '../workflow/decide.ts';
import { isStage, type StageRun } from '../workflow/stage/state.ts';
import { timelineOf } from '../workflow/timeline.ts';
import { attemptData, attemptLines } from './attempt-output.ts';
import { currentRun } from './current-run.ts';
import { outcomeOf } from './outcome.ts';

export interface Status {
  data: object;
  text: string;
}

/** Where the worktree's current run is. Without one, the last attempt on record. */
export function runStatus(session: Session): Status {
  const decision = currentRun(session);
  if (!decision) return recordedStatus(listAttempts(session.root).at(-1));
  const progress = progressOf(session, decision);
  const subject = subjectOf(session, decision);
  return {
    data: { ...progress.data, ...subject.data },
    text: [subject.text, progress.text].filter(Boolean).join('\n'),
  };
}

function recordedStatus(last: Attempt | undefined): Status {
  if (last) return { data: { state: 'none', ...attemptData(last) }, text: attemptLines(last).join('\n') };
  return { data: { state: 'none' }, text: 'No run has started here.\nNext: veriloop run IA.md   or   veriloop review' };
}

function progressOf(session: Session, decision: Decision): Status {
  const { steps, archived } = decision;
  const active = pendingDelegation(steps) ?? (lockOwner(session.stateDir) && !pendingPause(steps));
  if (archived || !active) {
    const { data, text } = outcomeOf(decision);
    return { data: { state: 'paused' in data ? 'paused' : 'ended', ...data }, text };
  }
  const running = timelineOf(session.journal.read())
    .filter(({ ended_at }) => ended_at === null)
    .map(({ label }) => label);
  return { data: { state: 'running', running }, text: `Running: ${running.join(', ')}` };
}

function subjectOf({ root }: Session, { run, archived }: Decision): Status {
  if (isStage(run)) return archived?.verdict ? { data: {}, text: '' } : stageSubject(root, run);
  const data = { spec: run.start.contract.path, iteration: run.iterations.length };
  return { data, text: `${data.spec}${data.iteration > 0 ? `, iteration ${data.iteration}` : ''}` };
}

/** The attempt that is under way, or that a fixer is working from. */
function stageSubject(root: string, { start, stage }: StageRun): Status {
  const saved = readAttempt(root, start.stage.task, stage.number);
  if (!saved) return { data: { task: start.stage.task, attempt_note: stage.note }, text: start.contract.path };
  const attempt = { ...saved, attempt_note: stage.note, auto_rework: stage.autoRework };
  return { data: attemptData(attempt), text: attemptLines(attempt).join('\n') };
}
