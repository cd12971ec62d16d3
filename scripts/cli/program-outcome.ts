import { proposeFollowUp } from '../engine/program/follow-up.ts';
import { readProgram } from '../engine/program/read.ts';
import { logText } from '../report/terminal-text.ts';
import { shareLastRun } from '../store/history.ts';
import { isComplete, type Program } from '../workflow/program.ts';
import { EXIT, type TextOutput } from './command.ts';
import { programStatus } from './program-status.ts';

/** Where a program stands once nothing more of it runs, after proposing its follow-up. Needs the lock. */
export async function programOutcome(root: string, folder: string): Promise<TextOutput> {
  const program = readProgram(root, folder);
  await shareLastRun(root, program.whole.spec);
  const proposed = await proposeOrWarn(root, program);
  const status = programStatus(readProgram(root, folder));
  const complete = isComplete(program);
  return {
    exit: complete ? EXIT.success : EXIT.failure,
    data: { ...(complete && { exit_reason: 'goal_met' }), ...status.data, proposed },
    text: [proposed && `${proposed} proposed (follow-ups from ${program.name})`, status.text]
      .filter(Boolean)
      .join('\n'),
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
