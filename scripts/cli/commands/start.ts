import { asController } from '../../engine/controller.ts';
import { readProgram } from '../../engine/program/read.ts';
import { firstRun } from '../../engine/program/runs.ts';
import { resume } from '../../engine/resume.ts';
import { openSession, type Session } from '../../engine/session.ts';
import { beginLoop, type LoopRequest } from '../../engine/start/loop.ts';
import { WhoseChange } from '../../engine/start/starting-point.ts';
import { defineCommand } from '../command.ts';
import { currentRun } from '../current-run.ts';
import { HOST_OPTIONS, hostOf } from '../host-options.ts';
import { programReport } from '../host-program.ts';
import { hostStep } from '../host-step.ts';
import { loopOptions, loopRequest } from '../loop-options.ts';
import { resumesLoop } from '../resumption.ts';
import { isFolder } from '../spec-argument.ts';
import { askWhoseChange } from '../whose-change.ts';

export const command = defineCommand({
  options: (yargs) =>
    loopOptions(yargs)
      .options(HOST_OPTIONS)
      .example('$0 start IA.md --fresh-agents', 'What the run-review-loop skill calls')
      .example('$0 start specs/shop --fresh-agents', "A program's pieces in order"),
  async run(args) {
    const session = openSession();
    const host = hostOf(args);
    const typed = loopRequest(session.root, args, host);
    const request = isFolder(session.root, typed.spec) ? await firstRunOf(session, typed) : typed;
    if (!request) return programReport(session, typed.spec);
    try {
      if (resumesLoop(session, { ...request, byHost: true })) resume(session, host);
      else await asController(session, () => beginLoop(session, request));
    } catch (error) {
      if (error instanceof WhoseChange) return askWhoseChange(error, process.argv.slice(2));
      throw error;
    }
    return hostStep(session);
  },
});

function firstRunOf(session: Session, request: LoopRequest): Promise<LoopRequest | null> {
  const decision = currentRun(session);
  const unfinished = decision?.archived ? undefined : decision?.run.start.contract.path;
  const choose = (): Promise<LoopRequest | null> =>
    firstRun(session, readProgram(session.root, request.spec), request, unfinished);
  // An unfinished run's checks may hold the lock.
  return unfinished?.startsWith(`${request.spec}/`) ? choose() : asController(session, choose);
}
