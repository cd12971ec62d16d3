import { CONFIG_FILE } from '../record-paths.ts';
import { schemaPath } from '../schema/names.ts';
import { type Launch, type Launcher, MAX_REPLY_BYTES } from './launcher.ts';
import { runAgent, stoppedShort } from './run-agent.ts';

/** EX_TEMPFAIL, the conventional exit code for "try again later". */
const UNAVAILABLE_EXIT = 75;

/** Launches the user's own program as an agent. It gets the brief on stdin and prints the reply on stdout. */
export function commandLauncher([program = '', ...args]: string[]): Launcher {
  return async (launch) => {
    let reply = '';
    const ended = await runAgent(program, { args: [...args, ...launch.execArgs], env: variablesOf(launch) }, launch, {
      onStdout(chunk) {
        if (reply.length <= MAX_REPLY_BYTES) reply += chunk;
      },
      hasResult: () => launch.isWhole(reply),
    });
    if (ended.spawnError)
      return {
        status: 'setup',
        message: `The agent ${program} cannot be started: ${ended.spawnError}. Correct "agent" in ${CONFIG_FILE}.`,
      };
    if (ended.exitCode === UNAVAILABLE_EXIT) return { status: 'unavailable' };
    if (ended.exitCode === 0 || ended.lingered) return { status: 'completed', reply };
    return stoppedShort(ended, launch);
  };
}

function variablesOf({ role, schema, staging, model, task, retry }: Launch): NodeJS.ProcessEnv {
  return {
    VERILOOP_ROLE: role,
    VERILOOP_SCHEMA: schemaPath(schema),
    VERILOOP_STAGING: staging,
    VERILOOP_TASK: task,
    VERILOOP_MODEL: model ?? undefined,
    VERILOOP_RETRY: retry ? 'format' : undefined,
  };
}
