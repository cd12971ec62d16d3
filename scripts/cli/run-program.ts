import { readProgram } from '../engine/program/read.ts';
import { firstRun, runAfter } from '../engine/program/runs.ts';
import type { Session } from '../engine/session.ts';
import type { LoopRequest } from '../engine/start/loop.ts';
import { EXIT, type Output } from './command.ts';
import { unreportedRun } from './current-run.ts';
import { programOutcome } from './program-outcome.ts';

type RunOne = (request: LoopRequest) => Promise<Output>;

/** Runs the unfinished pieces in order, and then the program's own specification on their whole change. Needs the lock. */
export async function runProgram(session: Session, request: LoopRequest, runOne: RunOne): Promise<Output> {
  const { root } = session;
  const unfinished = unreportedRun(session)?.run.start.contract.path;
  let next = await firstRun(session, readProgram(root, request.spec), request, unfinished);
  let last: Output | null = null;
  while (next) {
    last = await runOne(next);
    next = last.exit === EXIT.success ? runAfter(readProgram(root, request.spec), next.spec, request) : null;
  }
  const { exit, data, text } = await programOutcome(root, request.spec);
  if (!last) return { exit, data, text };
  // A piece's success is not the program's.
  const { exit_reason, ...ofLast } = last.data as Record<string, unknown>;
  return {
    exit: last.exit || exit,
    data: { ...data, ...ofLast, ...(last.exit !== EXIT.success && { exit_reason }) },
    text: [last.text, text].filter(Boolean).join('\n'),
  };
}
