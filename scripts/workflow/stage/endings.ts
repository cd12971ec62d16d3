import type { Finding } from '../../schema/types.ts';
import type { Attempt } from '../../store/tasks.ts';
import { countOf } from '../../wording.ts';
import type { Archived } from '../close.ts';
import { type Ending, nameFindings } from '../endings.ts';
import { type Flow, perform } from '../flow.ts';
import { isLedgerTampered, type Run } from '../run.ts';
import type { StageRun } from './state.ts';

export function verdictEnding({ start }: StageRun, last: Attempt): Ending {
  const { commands } = start.stage;
  if (last.passed) {
    const summary = `Attempt ${last.number} passed${last.findings.length > 0 ? ` with ${countOf(last.findings.length, 'warning')}` : ''}.`;
    return { exit_reason: 'goal_met', summary, decision: null, next: null, verdict: last };
  }
  const isVoid = last.reason === 'void';
  const summary = isVoid
    ? `The worktree changed while attempt ${last.number} was being judged, so its verdict is void.`
    : `Attempt ${last.number} failed: ${nameFindings(last.findings.filter(({ failed }) => failed))}.`;
  const next = isVoid ? commands.again : commands.fix;
  return { exit_reason: 'no_progress', summary, decision: null, next, verdict: last };
}

/** The run is over, so that it stands in nobody's way. The same command starts from this verdict, with a new allowance. */
export function reworkLimit(run: StageRun, last: Attempt, limit: number): Ending {
  return {
    exit_reason: 'iteration_cap',
    summary: `${verdictEnding(run, last).summary} max_auto_rework (${limit}) is used up.`,
    decision: 'Fix what is open yourself, `veriloop accept` it, or allow more reworks.',
    next: run.start.stage.commands.again,
    verdict: last,
  };
}

export function fixEnding(run: StageRun, findings: Finding[]): Ending {
  const next = run.start.stage.commands.review;
  if (run.tampered.size > 0) {
    const summary = `The fixer edited ${[...run.tampered.keys()].join(', ')}, which is not for workers to change.`;
    return { exit_reason: 'worker_failed', summary, decision: 'Put that back as it was.', next };
  }
  if (run.matters.length > 0) {
    const decision = 'Its command was never seen green, so either that command or the fix is wrong.';
    return { exit_reason: 'worker_failed', summary: `${nameFindings(run.matters)}.`, decision, next };
  }
  const summary = `The fixer reports ${countOf(findings.length, 'finding')} fixed: ${nameFindings(findings)}. The edits have not been reviewed.`;
  return { exit_reason: 'goal_met', summary, decision: null, next };
}

export function closeStage(run: Run, ending: Ending): Flow<Archived> {
  const documents = run.documents.filter(({ schema }) => schema === 'worker-result');
  return perform('archive', { ending, documents, book: run.book, ledgerTampered: isLedgerTampered(run) });
}
