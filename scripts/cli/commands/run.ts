import { createInterface } from 'node:readline/promises';
import { beginLoop, type LoopRequest } from '../../engine/begin.ts';
import { asController } from '../../engine/controller.ts';
import { resume } from '../../engine/resume.ts';
import { openSession, type Session } from '../../engine/session.ts';
import { WhoseChange } from '../../engine/starting-point.ts';
import { terminalText } from '../../report/terminal-text.ts';
import { defineCommand } from '../command.ts';
import { resumes } from '../current-run.ts';
import { loopOptions, loopRequest } from '../loop-options.ts';
import { runUnattended } from '../unattended.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .option('wait', {
        type: 'boolean',
        default: true,
        describe: 'Sleep through an unavailable model; --no-wait pauses',
      })
      .example('$0 run IA.md', 'Develop, review, fix and gate')
      .example('$0 run IA.md --no-develop', 'Verify the change that is already there'),
  async run(args) {
    const session = openSession();
    const request = loopRequest(session.root, args, null);
    return asController(session, async (signal) => {
      if (resumes(session, { spec: request.spec, byHost: false })) resume(session);
      else await beginOrAsk(session, request, !args.json && process.stdin.isTTY && process.stderr.isTTY);
      return runUnattended(session, signal, args);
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
