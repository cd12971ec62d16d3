import { asController } from '../engine/controller.ts';
import { hasMovedOn, openRun } from '../engine/open-run.ts';
import { firstRun, runAfter } from '../engine/program/sequence.ts';
import type { Session } from '../engine/session.ts';
import { NeedsConsent } from '../engine/start/own-checks.ts';
import { WhoseChange } from '../engine/start/read-start.ts';
import type { Request } from '../engine/start/request.ts';
import { shellWord } from '../wording.ts';
import { PRESETS } from '../workflow/plan.ts';
import type { Result } from '../workflow/result.ts';
import type { Run } from '../workflow/run.ts';
import { EXIT, type Output } from './command.ts';
import { fitted, hostStep } from './host-step.ts';
import { programOutcome } from './program-outcome.ts';

/** Opens a request's run for a host agent, and gives its first step. */
export async function runHosted(session: Session, request: Request): Promise<Output> {
  const first = await firstRun(session, request);
  return first ? openAndStep(session, first) : programReport(session, request.program as string);
}

/** What follows a pass, where that is not its own report: word that it no longer holds, or the rest of its program. */
export async function afterPass(session: Session, run: Run, { review, prd }: Result): Promise<Output | null> {
  const { plan, host, program, contract, commands } = run.start;
  const wasAborted = session.journal.read().some(({ type }) => type === 'aborted');
  const done = { plan: { ...PRESETS.run, prd: plan.prd }, host, program, spec: contract.path };
  const next = !wasAborted && runAfter(session, done);
  if (next) return openAndStep(session, next);
  if (await hasMovedOn(session, run)) {
    const summary = 'The worktree has changed since it passed, so that verdict is void.';
    return {
      exit: EXIT.failure,
      data: { do: 'report', passed: false, reason: 'void', summary, next: commands.verify },
    };
  }
  return program === undefined ? null : programReport(session, program, { review, prd });
}

async function openAndStep(session: Session, request: Request): Promise<Output> {
  try {
    await openRun(session, request);
  } catch (error) {
    if (!(error instanceof WhoseChange || error instanceof NeedsConsent)) throw error;
    return {
      exit: EXIT.usage,
      data: fitted({ do: 'ask', question: error.message, answers: error.answers }, 'question'),
    };
  }
  return hostStep(session);
}

/** The last step of a program. It says `goal_met` only where the whole has been verified. */
async function programReport(session: Session, folder: string, documents: object = {}): Promise<Output> {
  const { exit, text } = await asController(session, () => programOutcome(session.root, folder));
  const ending = exit === EXIT.success && { exit_reason: 'goal_met', ...documents };
  const show = `veriloop status ${shellWord(folder)}`;
  return { exit, data: fitted({ do: 'report', ...ending, summary: text, show }, 'summary') };
}
