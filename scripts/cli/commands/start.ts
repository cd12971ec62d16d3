import { beginLoop } from '../../engine/begin.ts';
import { asController } from '../../engine/controller.ts';
import { resume } from '../../engine/resume.ts';
import { openSession } from '../../engine/session.ts';
import { WhoseChange } from '../../engine/starting-point.ts';
import { shellWord } from '../../wording.ts';
import { defineCommand, EXIT, type Output } from '../command.ts';
import { HOST_OPTIONS, hostOf } from '../host-options.ts';
import { fitted, hostStep } from '../host-step.ts';
import { loopOptions, loopRequest } from '../loop-options.ts';
import { resumesLoop } from '../resumption.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .options(HOST_OPTIONS)
      .example('$0 start IA.md --fresh-agents', 'What the run-review-loop skill calls'),
  async run(args) {
    const session = openSession();
    const host = hostOf(args);
    const request = loopRequest(session.root, args, host);
    try {
      if (resumesLoop(session, { ...request, byHost: true })) resume(session, host);
      else await asController(session, () => beginLoop(session, request));
    } catch (error) {
      if (error instanceof WhoseChange) return askWhoseChange(error);
      throw error;
    }
    return hostStep(session);
  },
});

function askWhoseChange({ message }: WhoseChange): Output {
  const typed = ['veriloop', ...process.argv.slice(2).map(shellWord)].join(' ');
  const answers = { verify: `${typed} --no-develop`, develop: `${typed} --develop` };
  return { exit: EXIT.usage, data: fitted({ do: 'ask', question: message, answers }, 'question') };
}
