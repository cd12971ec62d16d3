import { asController } from '../engine/controller.ts';
import { readProgram } from '../engine/program/read.ts';
import { runAfter } from '../engine/program/runs.ts';
import type { Session } from '../engine/session.ts';
import { beginLoop } from '../engine/start/loop.ts';
import { shellWord } from '../wording.ts';
import type { RunStart } from '../workflow/events.ts';
import { EXIT, type Output } from './command.ts';
import { fitted } from './fit-step.ts';
import { programOutcome } from './program-outcome.ts';

/** Opens the run that follows a successful one in its program, if there is one. */
export async function beginNextRun(session: Session, folder: string, done: RunStart): Promise<boolean> {
  const next = runAfter(readProgram(session.root, folder), done.contract.path, done);
  if (next) await asController(session, () => beginLoop(session, next));
  return next !== null;
}

/** The last step of a program. It says `goal_met` only where the whole has been verified. */
export async function programReport(session: Session, folder: string, documents: object = {}): Promise<Output> {
  const { exit, text } = await asController(session, () => programOutcome(session.root, folder));
  const ending = exit === EXIT.success && { exit_reason: 'goal_met', ...documents };
  const show = `veriloop status ${shellWord(folder)}`;
  return { exit, data: fitted({ do: 'report', ...ending, summary: text, show }, 'summary') };
}
