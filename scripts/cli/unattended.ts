import { asController } from '../engine/controller.ts';
import { execute } from '../engine/execute.ts';
import { hasUnreadHint } from '../engine/hints.ts';
import { openRun } from '../engine/open-run.ts';
import { firstRun, runAfter } from '../engine/program/sequence.ts';
import type { Session } from '../engine/session.ts';
import type { Request } from '../engine/start/request.ts';
import { followProgress } from '../report/progress.ts';
import type { Decision } from '../workflow/decide.ts';
import { EXIT, type Output } from './command.ts';
import { outcomeOf } from './outcome.ts';
import { programOutcome } from './program-outcome.ts';
import { answeringQuestions } from './questions.ts';

export interface Manner {
  /** Whether to sleep through an unavailable model. */
  wait: boolean;
  json?: boolean;
}

/** Takes a request to its next stop, launching every agent: one run, or a program's runs in turn. */
export function runUnattended(session: Session, request: Request, manner: Manner): Promise<Output> {
  return asController(session, async (signal) => {
    let last: Output | null = null;
    for (
      let next = await firstRun(session, request);
      next;
      next = last.exit === EXIT.success ? runAfter(session, next) : null
    ) {
      const decision = await answeringQuestions(session, next, manner.json, async (each) => {
        await openRun(session, each, signal);
        return showExecution(session, signal, manner);
      });
      last = outcomeOf(decision);
    }
    return request.program === undefined
      ? (last as Output)
      : withProgram(last, await programOutcome(session.root, request.program));
  });
}

/** Executes the current run to its next stop, with progress on stderr. Needs the lock. */
export async function showExecution(session: Session, signal: AbortSignal, { wait }: Manner): Promise<Decision> {
  const progress = followProgress(session.journal.read, process.stderr);
  try {
    return await execute(session, { signal, wait: wait && !process.env.CI, onActivity: progress.onActivity });
  } finally {
    progress.stop();
    if (hasUnreadHint(session.journal.read()))
      console.error('No worker has started since your hint, so nobody got it.');
  }
}

/** A piece's success is not the program's. */
function withProgram(last: Output | null, program: Output): Output {
  if (!last) return program;
  const { exit_reason, ...ofLast } = last.data as Record<string, unknown>;
  return {
    exit: last.exit || program.exit,
    data: { ...program.data, ...ofLast, ...(last.exit !== EXIT.success && { exit_reason }) },
    text: [last.text, program.text].filter(Boolean).join('\n'),
  };
}
