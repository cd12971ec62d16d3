import { currentRun } from '../engine/current-run.ts';
import { pendingDelegations, pendingPause } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { lockOwner } from '../store/lock.ts';
import { listAttempts, readAttempt } from '../store/tasks.ts';
import type { Decision } from '../workflow/decide.ts';
import type { Run } from '../workflow/run.ts';
import type { Attempt } from '../workflow/start.ts';
import { timelineOf } from '../workflow/timeline.ts';
import { attemptData, attemptLines } from './attempt-output.ts';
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
  const { steps, result } = decision;
  const active = pendingDelegations(steps)[0] ?? (lockOwner(session.stateDir) && !pendingPause(steps));
  if (result || !active) {
    const { data, text } = outcomeOf(decision);
    return { data: { state: 'paused' in data ? 'paused' : 'ended', ...data }, text };
  }
  const running = timelineOf(session.journal.read())
    .filter(({ ended_at }) => ended_at === null)
    .map(({ label }) => label);
  return { data: { state: 'running', running }, text: `Running: ${running.join(', ')}` };
}

function subjectOf({ root }: Session, { run, result }: Decision): Status {
  if (run.start.plan.record === 'attempts') return result?.attempt ? { data: {}, text: '' } : attemptSubject(root, run);
  const data = { spec: run.start.contract.path, iteration: run.rounds.length };
  return { data, text: `${data.spec}${data.iteration > 0 ? `, iteration ${data.iteration}` : ''}` };
}

/** The attempt that is under way, or that a fixer is working from. */
function attemptSubject(root: string, { start, rounds, fixes, briefingNote }: Run): Status {
  const { task, history, contract } = start;
  const saved = readAttempt(root, task.name, rounds.at(-1)?.iteration ?? history.number);
  if (!saved) return { data: { task: task.name, attempt_note: briefingNote }, text: contract.path };
  const attempt = { ...saved, attempt_note: briefingNote, auto_rework: history.autoRework + fixes };
  return { data: attemptData(attempt), text: attemptLines(attempt).join('\n') };
}
