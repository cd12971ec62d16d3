import type { WhoseChange } from '../engine/start/starting-point.ts';
import { shellWord } from '../wording.ts';
import { EXIT, type Output } from './command.ts';
import { fitted } from './fit-step.ts';

/** The step that asks whose change is in the worktree. `start` is that command's words, to repeat with the answer. */
export function askWhoseChange({ message }: WhoseChange, start: string[]): Output {
  const typed = ['veriloop', ...start.map(shellWord)].join(' ');
  const answers = { verify: `${typed} --no-develop`, develop: `${typed} --develop` };
  return { exit: EXIT.usage, data: fitted({ do: 'ask', question: message, answers }, 'question') };
}
