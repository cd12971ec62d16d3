import { createInterface } from 'node:readline/promises';
import { pendingPause } from '../engine/pending.ts';
import type { Session } from '../engine/session.ts';
import { currentBranch } from '../engine/start/branch-contract.ts';
import { NeedsConsent, rememberConsent } from '../engine/start/own-checks.ts';
import { WhoseChange } from '../engine/start/read-start.ts';
import type { Request } from '../engine/start/request.ts';
import { terminalText } from '../report/terminal-text.ts';
import type { Decision } from '../workflow/decide.ts';

/** Takes a request to its next stop. What only the user can answer is asked on their terminal, or else is exit 2. */
export async function answeringQuestions(
  session: Session,
  request: Request,
  json: boolean | undefined,
  execute: (request: Request) => Promise<Decision>,
): Promise<Decision> {
  try {
    const decision = await execute(request);
    const pause = pendingPause(decision.steps)?.input;
    if (pause?.needsConsent) throw new NeedsConsent(pause.message, request);
    return decision;
  } catch (error) {
    const mayAsk = !json && process.stdin.isTTY && process.stderr.isTTY;
    const answered = mayAsk && (await answerTo(error, session));
    if (!answered) throw error;
    return answeringQuestions(session, { ...request, ...answered }, json, execute);
  }
}

async function answerTo(error: unknown, { root, stateDir }: Session): Promise<Partial<Request> | null> {
  if (error instanceof WhoseChange) {
    const answer = await ask(error.message, '[v]erify, [d]evelop');
    return /^(v(erify)?|d(evelop)?)$/.test(answer) ? { develop: answer.startsWith('d') } : null;
  }
  if (!(error instanceof NeedsConsent)) return null;
  const answer = await ask(error.question, '[y]es for this branch, [s]kip them');
  if (/^s(kip)?$/.test(answer)) return { checks: false };
  if (!/^y(es)?$/.test(answer)) return null;
  rememberConsent(stateDir, await currentBranch(root));
  return { checks: true };
}

export async function ask(question: string, choices: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal
    .question(`${terminalText(question)}\n${choices}, or anything else to stop: `)
    .catch(() => '');
  terminal.close();
  return answer.trim().toLowerCase();
}
