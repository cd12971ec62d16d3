import { json } from 'node:stream/consumers';
import { openSession } from '../../engine/session.ts';
import { currentProject } from '../../install/current-project.ts';
import { HOOK_TIMEOUT_SECONDS } from '../../install/hook-settings.ts';
import { defineCommand, EXIT } from '../command.ts';
import { answerStop, type StopAnswer, type StopEvent } from '../stop-hook.ts';

/** An agent CLI says nothing when it kills a hook, so the checks are stopped before that. */
const DEADLINE_MS = (HOOK_TIMEOUT_SECONDS - 30) * 1000;

export const command = defineCommand({
  options: (yargs) => yargs,
  async run() {
    const data = await answer().catch(({ message }: Error) => ({
      systemMessage: `Veriloop did not check this change. ${message}`,
    }));
    return { exit: EXIT.success, data };
  },
});

async function answer(): Promise<StopAnswer> {
  const event = (await json(process.stdin)) as StopEvent;
  const isOwnAgent = Object.keys(process.env).some((name) => name.startsWith('VERILOOP_CHILD_'));
  if (isOwnAgent || currentProject() === null) return {};
  setTimeout(() => process.kill(process.pid, 'SIGTERM'), DEADLINE_MS).unref();
  return answerStop(openSession(), event);
}
