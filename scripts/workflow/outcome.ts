import { failedOf, isEstablished } from '../findings/finding.ts';
import type { Finding, WorkerRecord } from '../schema/types.ts';
import { countOf, firstFew, nameSome } from '../wording.ts';
import { roundWord } from './plan.ts';
import { ABORTED, type Ending } from './result.ts';
import { checksLeftOut, type Round, type Run } from './run.ts';
import type { Step } from './steps.ts';

const MAX_NAMED = 3;

/** A round that was just played, or an attempt on record that still holds. */
export type Judged = Pick<Round, 'iteration' | 'findings' | 'reason'>;

export function passed(run: Run, { iteration, findings }: Judged): Ending {
  const { plan } = run.start;
  const review = run.relaxation ? 'a review with reduced independence' : 'the blind review';
  const warnings = findings.length > 0 ? ` with ${countOf(findings.length, 'warning')}` : '';
  const gated = run.rounds.at(-1)?.gate
    ? `In iteration ${iteration} every check was green, ${review} passed and the gate held.`
    : 'Every check is green. The change is empty, so nothing was reviewed.';
  const summary =
    plan.record === 'run'
      ? gated
      : `${roundWord(plan)} ${iteration} passed${warnings}. ${checksLeftOut(run) ?? ''}`.trim();
  return { reason: 'passed', summary, decision: null, next: null };
}

export function failed({ start }: Run, last: Judged): Ending {
  const summary = `${roundWord(start.plan)} ${last.iteration} failed: ${nameFindings(failedOf(last))}.`;
  return { reason: 'failed', summary, decision: null, next: start.commands.fix };
}

export function voided({ start }: Run, summary: string): Ending {
  return { reason: 'void', summary, decision: null, next: start.commands.again };
}

export function describeVoid({ start }: Run, { iteration }: Round, moved: string[]): string {
  const round = `${roundWord(start.plan).toLowerCase()} ${iteration}`;
  return `The worktree changed (${nameSome(moved, MAX_NAMED)}) while ${round} was being judged, so that verdict is void.`;
}

/** The command is over, so that it stands in nobody's way. The next starts from this verdict, with a new allowance. */
export function fixLimit(run: Run, last: Judged): Ending {
  const { plan, commands } = run.start;
  const open = failedOf(last);
  const words =
    plan.record === 'attempts'
      ? {
          summary: `${failed(run, last).summary} max_auto_rework (${plan.fixes?.limit}) is used up.`,
          decision: 'Fix what is open yourself, `veriloop accept` it, or allow more reworks.',
        }
      : {
          summary: `Three iterations ended with ${countOf(open.length, 'Failed finding')} open: ${nameFindings(open)}.`,
          decision: 'Fix what is open yourself, change the specification, or allow three more iterations with a hint.',
        };
  return { reason: 'fix_limit', ...words, next: commands.retry };
}

export function recurrence({ start }: Run, recurred: Finding[]): Ending {
  return {
    reason: 'no_progress',
    summary: `What had been closed came back: ${nameFindings(recurred)}.`,
    decision: 'The fixes may be undoing each other. Say which behaviour is right, in the specification or in a hint.',
    next: start.commands.retry,
  };
}

export function noProgress({ start }: Run, last: Round, remaining: Finding[], caused: Finding[]): Ending {
  const sentences = [
    caused.length > 0 &&
      `The fix closed ${countOf(last.closed.length, 'Failed finding')} and caused ${caused.length}: ${nameFindings(caused)}.`,
    remaining.length > 0 && `The fix did not hold. Still open: ${nameFindings(remaining)}.`,
  ];
  return {
    reason: 'no_progress',
    summary: sentences.filter(Boolean).join(' ') || `The fix closed nothing. Open: ${nameFindings(failedOf(last))}.`,
    decision: `Are the open findings right? If so, ${remaining.length > 0 ? 'give the fixer a hint' : 'go on'}. If not, correct the specification${failedOf(last).every(isEstablished) ? '' : ' or accept them'}.`,
    next: remaining.length > 0 ? start.commands.retry : start.commands.fix,
  };
}

/** A fixer has finished, and no round follows. `stillRed` are the findings whose commands were never green. */
export function fixed({ start, tampered }: Run, findings: Finding[], stillRed: Finding[]): Ending {
  const next = start.commands.verify;
  if (tampered.size > 0) {
    const summary = `The fixer edited ${[...tampered.keys()].join(', ')}, which is not for workers to change.`;
    return { reason: 'worker_failed', summary, decision: 'Put that back as it was.', next };
  }
  if (stillRed.length > 0) {
    const decision = 'Its command was never seen green, so either that command or the fix is wrong.';
    return { reason: 'worker_failed', summary: `Still red after its fix: ${nameFindings(stillRed)}.`, decision, next };
  }
  const summary = `The fixer reports ${countOf(findings.length, 'finding')} fixed: ${nameFindings(findings)}. The edits have not been reviewed.`;
  return { reason: 'fixed', summary, decision: null, next };
}

export function workerEnding({ start }: Run, worker: WorkerRecord, denied: string[]): Ending {
  const { role, status, termination, blocker } = worker;
  const ofStatus = status === 'blocked' ? 'worker_blocked' : 'worker_failed';
  const refused = denied.length > 0 ? ` Its agent CLI denied it: ${denied.join('; ')}` : '';
  return {
    reason: termination === 'invalid_result' ? 'worker_result_invalid' : ofStatus,
    summary: `The ${role} ${status === 'blocked' ? 'was blocked' : 'failed'}. ${blocker}${refused}`,
    decision:
      'Answer it in a hint, clear the cause, or change the specification. The edits so far are in the worktree.',
    next: start.commands.retry,
  };
}

/** Another worker would be denied the same. */
export function deniedEnding({ start }: Run, { role }: WorkerRecord, denied: string[]): Ending {
  return {
    reason: 'worker_blocked',
    summary: `The ${role} reported success, but edited nothing. Its agent CLI denied it: ${denied.join('; ')}`,
    decision: "Allow that in the agent CLI's settings, or say in a hint how to do without it.",
    next: start.commands.retry,
  };
}

/** The last worker claimed a check that the controller then saw red. */
export function refutedClaim({ start, workers }: Run, check: string): Ending {
  const worker = workers.at(-1) as WorkerRecord;
  worker.failing_check = check;
  return {
    reason: 'worker_failed',
    summary: `The ${worker.role} reported success, but the controller ran the check for "${check}" and it is red.`,
    decision: 'Look at why that check is red, then fix it yourself or try again. The edits so far are in the worktree.',
    next: start.commands.retry,
  };
}

export function aborted({ start }: Run, steps: Step[]): Ending {
  const pause = steps.find((step) => step.kind === 'pause')?.input;
  if (pause?.reason === 'blindness') {
    return {
      reason: 'blind_context_unavailable',
      summary: 'The host cannot give reviewers a context of their own, and reduced independence was not allowed.',
      decision: 'Use a host that can start fresh subagents, or let the controller launch the agents.',
      next: start.commands.unattended,
    };
  }
  const summary = `${ABORTED}${pause ? ` while paused (${pause.reason})` : ''}. The edits so far are in the worktree.`;
  return { reason: 'worker_blocked', summary, decision: null, next: start.commands.again };
}

function nameFindings(findings: Finding[]): string {
  const titles = findings.map(({ title }) => title);
  return firstFew(titles, MAX_NAMED).join('; ');
}
