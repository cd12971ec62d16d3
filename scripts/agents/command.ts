import { schemaPath } from '../schema/names.ts';
import { childEnvironment } from '../workspace/environment.ts';
import { runProcess } from '../workspace/process.ts';
import { type Launch, type Launcher, MAX_REPLY_BYTES } from './launcher.ts';

/** EX_TEMPFAIL. */
const UNAVAILABLE_EXIT = 75;
const MESSAGE_CHARACTERS = 400;

/** Any program as an agent: the brief on stdin, the reply on stdout. */
export function commandLauncher(argv: string[]): Launcher {
  return async (launch) => {
    let reply = '';
    const ended = await runProcess({
      argv: [...argv, ...launch.execArgs],
      cwd: launch.cwd,
      env: { ...childEnvironment(launch.cwd), ...variablesOf(launch) },
      input: launch.brief,
      timeoutMs: launch.timeoutSecs * 1000,
      signal: launch.signal,
      onStdout(chunk) {
        if (reply.length <= MAX_REPLY_BYTES) reply += chunk;
      },
    });
    if (ended.spawnError)
      return {
        status: 'setup',
        message: `The agent ${argv[0]} cannot be started: ${ended.spawnError}. Correct "agent" in .agent-review/config.json.`,
      };
    if (ended.timedOut) return { status: 'timeout', message: `no result in ${launch.timeoutSecs} s` };
    if (ended.exitCode === UNAVAILABLE_EXIT) return { status: 'unavailable' };
    if (ended.exitCode === 0) return { status: 'completed', reply };
    return {
      status: 'tool_failure',
      message: `exit ${ended.exitCode ?? 'by signal'}. ${ended.stderrTail.trim().slice(-MESSAGE_CHARACTERS)}`.trim(),
    };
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
