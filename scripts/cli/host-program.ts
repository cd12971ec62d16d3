import { asController } from '../engine/controller.ts';
import { readProgram } from '../engine/program/read.ts';
import { runAfter } from '../engine/program/runs.ts';
import type { Session } from '../engine/session.ts';
import { beginLoop } from '../engine/start/loop.ts';
import { WhoseChange } from '../engine/start/starting-point.ts';
import { shellWord } from '../wording.ts';
import type { Archived } from '../workflow/close.ts';
import type { RunStart } from '../workflow/events.ts';
import { EXIT, type Output } from './command.ts';
import { fitted } from './fit-step.ts';
import { programOutcome } from './program-outcome.ts';
import { askWhoseChange } from './whose-change.ts';

/** Opens the run that follows a successful one in its program and gives null, or gives the step that comes instead. */
export async function afterRun(
  session: Session,
  folder: string,
  done: RunStart,
  archived: Archived,
): Promise<Output | null> {
  const wasAborted = session.journal.read().some(({ type }) => type === 'aborted');
  const next = wasAborted ? null : runAfter(readProgram(session.root, folder), done.contract.path, done);
  if (!next) return programReport(session, folder, { review: archived.review, prd: archived.prd });
  try {
    await asController(session, () => beginLoop(session, next));
    return null;
  } catch (error) {
    if (error instanceof WhoseChange) return askWhoseChange(error, ['start', folder, ...flagsOf(done)]);
    throw error;
  }
}

/** The last step of a program. It says `goal_met` only where the whole has been verified. */
export async function programReport(session: Session, folder: string, documents: object = {}): Promise<Output> {
  const { exit, text } = await asController(session, () => programOutcome(session.root, folder));
  const ending = exit === EXIT.success && { exit_reason: 'goal_met', ...documents };
  const show = `veriloop status ${shellWord(folder)}`;
  return { exit, data: fitted({ do: 'report', ...ending, summary: text, show }, 'summary') };
}

function flagsOf({ host, prd }: RunStart): string[] {
  return [
    ...(host?.freshAgents ? ['--fresh-agents'] : []),
    ...(host?.modelOverrides ? ['--model-overrides'] : []),
    ...(host?.relax ? ['--relax', host.relax] : []),
    ...(prd ? [] : ['--no-prd']),
  ];
}
