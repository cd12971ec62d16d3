import type { LoopRequest } from '../engine/begin.ts';
import { proposeFollowUp } from '../engine/follow-up.ts';
import { outdatedWhole } from '../engine/outdated-whole.ts';
import { readProgram } from '../engine/program.ts';
import type { Session } from '../engine/session.ts';
import { logText } from '../report/terminal-text.ts';
import { readContract } from '../spec/read.ts';
import { isComplete, nextInProgram, type Program } from '../workflow/program.ts';
import { EXIT, type Output } from './command.ts';
import { unreportedRun } from './current-run.ts';
import { programStatus } from './program-status.ts';

type RunOne = (request: LoopRequest) => Promise<Output>;

/**
 * Runs the unfinished pieces in order, and then the program's own specification on their whole change. What the user
 * said about an existing change is about the first of those runs. Needs the lock.
 */
export async function runProgram(session: Session, request: LoopRequest, runOne: RunOne): Promise<Output> {
  const { root } = session;
  let program = readProgram(root, request.spec);
  readContract(root, program.whole.spec);
  const unreported = unreportedRun(session)?.run.start.contract.path;
  const unfinished = unreported?.startsWith(`${program.folder}/`) ? unreported : null;
  let last: Output | null = null;
  const done = new Set<string>();
  for (
    let spec = unfinished ?? nextInProgram(program)?.spec ?? (await outdatedWhole(session, program));
    spec && !done.has(spec);
    spec = nextInProgram(program)?.spec
  ) {
    const choices = done.size > 0 ? { base: undefined, develop: undefined, continues: false, hint: null } : {};
    done.add(spec);
    last = await runOne({ ...request, ...choices, spec, closes: spec === program.whole.spec ? program : undefined });
    program = readProgram(root, program.folder);
    if (last.exit !== EXIT.success) break;
  }

  const proposed = await proposeOrWarn(root, program);
  const status = programStatus(readProgram(root, program.folder));
  const exit = last?.exit || (isComplete(program) ? EXIT.success : EXIT.failure);
  const lines = [last?.text, proposed && `${proposed} proposed (follow-ups from ${program.name})`, status.text];
  return {
    exit,
    data: { ...(exit === EXIT.success && { exit_reason: 'goal_met' }), ...status.data, ...last?.data, proposed },
    text: lines.filter(Boolean).join('\n'),
  };
}

async function proposeOrWarn(root: string, program: Program): Promise<string | null> {
  try {
    return await proposeFollowUp(root, program);
  } catch (error) {
    console.error(logText(`warning: no follow-up was proposed. ${(error as Error).message}`));
    return null;
  }
}
