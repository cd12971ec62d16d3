import { failedOf } from '../findings/classify.ts';
import type { Finding, Iteration, RunResult, WorkerRecord } from '../schema/types.ts';
import type { Attempt } from '../store/tasks.ts';
import { countOf, firstFew, shellWord } from '../wording.ts';
import type { Run } from './run.ts';
import type { Step } from './steps.ts';

/** How a run ends: why, what a person has to decide, and what to type. */
export type Ending = Pick<RunResult, 'exit_reason' | 'summary' | 'decision' | 'next'> & {
  /** The attempt on which the stage ended. */
  verdict?: Attempt;
};

const MAX_NAMED_FINDINGS = 3;

export function goalMet(run: Run, { iteration, gate }: Iteration): Ending {
  const review = run.relaxation ? 'a review with reduced independence' : 'the blind review';
  const summary = gate
    ? `In iteration ${iteration} every check was green, ${review} passed and the gate held.`
    : 'Every check is green. The change is empty, so nothing was reviewed.';
  return { exit_reason: 'goal_met', summary, decision: null, next: null };
}

export function iterationCap(run: Run, last: Iteration): Ending {
  const failed = failedOf(last);
  if (last.verdict === 'void') {
    const summary = 'The worktree changed while the last iteration was being judged, so its verdict is void.';
    return {
      exit_reason: 'iteration_cap',
      summary,
      decision: 'Stop whatever else edits the worktree, then run again.',
      next: again(run),
    };
  }
  return {
    exit_reason: 'iteration_cap',
    summary: `Three iterations ended with ${countOf(failed.length, 'Failed finding')} open: ${nameFindings(failed)}.`,
    decision: 'Fix what is open yourself, change the specification, or allow three more iterations with a hint.',
    next: withHint(run),
  };
}

export function recurrence(run: Run, recurred: Finding[]): Ending {
  return {
    exit_reason: 'no_progress',
    summary: `What had been resolved came back: ${nameFindings(recurred)}.`,
    decision: 'The fixes may be undoing each other. Say which behaviour is right, in the specification or in a hint.',
    next: withHint(run),
  };
}

export function noProgress(run: Run, previous: Iteration, last: Iteration): Ending {
  const failed = failedOf(last);
  const areNew = failed.every(({ slug }) => !failedOf(previous).some((each) => each.slug === slug));
  return {
    exit_reason: 'no_progress',
    summary: `The fix did not lower the number of Failed findings (${previous.failed}, then ${last.failed}). ${areNew ? 'The earlier ones are gone. New' : 'Open'}: ${nameFindings(failed)}.`,
    decision: `Are the open findings right? If so, ${areNew ? 'go on' : 'give the fixer a hint'}. If not, correct the specification or accept them.`,
    next: areNew ? `${again(run)} --continue` : withHint(run),
  };
}

export function workerEnding(run: Run, { role, status, termination, blocker }: WorkerRecord, denied: string[]): Ending {
  const ofStatus = status === 'blocked' ? 'worker_blocked' : 'worker_failed';
  const refused = denied.length > 0 ? ` Its host denied it: ${denied.join('; ')}` : '';
  return {
    exit_reason: termination === 'invalid_result' ? 'worker_result_invalid' : ofStatus,
    summary: `The ${role} ${status === 'blocked' ? 'was blocked' : 'failed'}. ${blocker}${refused}`,
    decision:
      'Answer it in a hint, clear the cause, or change the specification. The edits so far are in the worktree.',
    next: withHint(run),
  };
}

/** The last worker claimed a check that the controller then saw red. */
export function refutedClaim(run: Run, check: string): Ending {
  const worker = run.workers.at(-1) as WorkerRecord;
  worker.failing_check = check;
  return {
    exit_reason: 'worker_failed',
    summary: `The ${worker.role} reported success, but the controller ran the check for "${check}" and it is red.`,
    decision: `Look at why that check is red, then fix it yourself or ${run.stage ? 'try again' : 'go on with a hint'}. The edits so far are in the worktree.`,
    next: withHint(run),
  };
}

export function abortEnding(run: Run, steps: Step[]): Ending {
  const pause = steps.find((step) => step.kind === 'pause')?.input;
  if (pause?.reason === 'blindness') {
    return {
      exit_reason: 'blind_context_unavailable',
      summary: 'The host cannot give reviewers a context of their own, and reduced independence was not allowed.',
      decision: 'Use a host that can start fresh subagents, or let the controller launch the agents.',
      next: run.stage ? 'veriloop review' : `veriloop run ${shellWord(run.start.program ?? run.start.contract.path)}`,
    };
  }
  const summary = `The run was aborted${pause ? ` while paused (${pause.reason})` : ''}. The edits so far are in the worktree.`;
  return { exit_reason: 'worker_blocked', summary, decision: null, next: again(run) };
}

/** The command that starts or resumes this run. */
export function again({ start }: Run): string {
  if (start.stage) return start.stage.commands.again;
  const spec = shellWord(start.program ?? start.contract.path);
  return start.host
    ? `veriloop start ${spec}${start.host.freshAgents ? ' --fresh-agents' : ''}`
    : `veriloop run ${spec}`;
}

function withHint(run: Run): string {
  return run.stage ? again(run) : `${again(run)} --continue --hint "..."`;
}

export function nameFindings(findings: Pick<Finding, 'title'>[]): string {
  const titles = findings.map(({ title }) => title);
  return firstFew(titles, MAX_NAMED_FINDINGS).join('; ');
}
