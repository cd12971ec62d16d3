import { createInterface } from 'node:readline/promises';
import { asController } from '../../engine/controller.ts';
import { resume } from '../../engine/resume.ts';
import { openSession, type Session } from '../../engine/session.ts';
import { beginLoop, type LoopRequest } from '../../engine/start/loop.ts';
import { WhoseChange } from '../../engine/start/starting-point.ts';
import { terminalText } from '../../report/terminal-text.ts';
import { defineCommand, type Output } from '../command.ts';
import { loopOptions, loopRequest } from '../loop-options.ts';
import { resumesLoop } from '../resumption.ts';
import { runProgram } from '../run-program.ts';
import { WAIT_OPTION } from '../shared-options.ts';
import { isFolder } from '../spec-argument.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .option('wait', WAIT_OPTION)
      .example('$0 run IA.md', 'Develop, review, fix and gate')
      .example('$0 run IA.md --no-develop', 'Verify the change that is already there')
      .example('$0 run specs/shop', "Run a program's pieces in order"),
  async run(args) {
    const session = openSession();
    const request = loopRequest(session.root, args, null);
    const mayAsk = !args.json && process.stdin.isTTY && process.stderr.isTTY;
    return asController(session, async (signal) => {
      const runOne = async (each: LoopRequest): Promise<Output> => {
        if (resumesLoop(session, { ...each, byHost: false })) resume(session);
        else await beginOrAsk(session, each, mayAsk);
        return runUnattended(session, signal, args);
      };
      return isFolder(session.root, request.spec) ? runProgram(session, request, runOne) : runOne(request);
    });
  },
});

async function beginOrAsk(session: Session, request: LoopRequest, mayAsk: boolean): Promise<void> {
  try {
    await beginLoop(session, request);
  } catch (error) {
    if (!(error instanceof WhoseChange) || !mayAsk) throw error;
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const answer = await terminal
      .question(`${terminalText(error.message)}\n[v]erify, [d]evelop, or anything else to stop: `)
      .catch(() => '');
    terminal.close();
    if (!/^(v(erify)?|d(evelop)?)$/i.test(answer.trim())) throw error;
    await beginLoop(session, { ...request, develop: /^d/i.test(answer.trim()) });
  }
}
