import { isWorker } from '../workflow/role.ts';
import type { ProcessResult } from '../workspace/process.ts';
import { findProgram } from './find-program.ts';
import { FailedStart, type Heard, type HostName } from './host.ts';
import { readJsonLines } from './json-lines.ts';
import { HOSTS } from './known-hosts.ts';
import type { Launch, Launcher } from './launcher.ts';
import { describeFailedStart, describeFault, notInstalled } from './remedies.ts';
import { runAgent, stoppedShort } from './run-agent.ts';

const MAX_DENIED = 8;
const DENIED_CHARACTERS = 200;
const MESSAGE_CHARACTERS = 400;

/** An agent CLI as an agent. How the call ended is read from its events, never from the model's words. */
export function hostLauncher(name: HostName): Launcher {
  return async (launch) => {
    const path = findProgram(name);
    if (!path) return { status: 'setup', message: notInstalled(name) };
    try {
      return await callHost(name, path, launch);
    } catch (error) {
      if (!(error instanceof FailedStart)) throw error;
      if (launch.signal.aborted) return { status: 'cancelled' };
      return { status: 'setup', message: await describeFailedStart(name, error.message, launch) };
    }
  };
}

async function callHost(name: HostName, path: string, launch: Launch): ReturnType<Launcher> {
  const host = HOSTS[name];
  const heard: Heard = {};
  const onStdout = readJsonLines((event) => Object.assign(heard, host.hear(event, heard, launch)));
  const invocation = await host.invoke(launch, path);
  const ended = await runAgent(path, invocation, launch, { onStdout, hasResult: () => heard.over === true });
  onStdout('\n');
  if (ended.timedOut) heard.ending ??= host.explainSilence?.(ended.tail.trimEnd().split('\n').at(-1) ?? '');

  const { session, model, costMicros, tokens, denied = [] } = heard;
  return {
    session: invocation.cwd && isWorker(launch) ? undefined : session,
    model,
    costMicros,
    tokens,
    denied: denied.length > 0 ? shorten(denied) : undefined,
    ...conclude(name, heard, ended, launch),
  };
}

function conclude(name: HostName, heard: Heard, ended: ProcessResult, launch: Launch): Awaited<ReturnType<Launcher>> {
  const { ending, reply, session } = heard;
  const { fault, message = '' } = ending ?? {};
  if (fault) return { status: 'setup', message: describeFault(name, fault, message, launch) };
  if (ending && ending.status !== 'completed') return { ...ending, message: message.slice(0, MESSAGE_CHARACTERS) };
  if (heard.over || ended.exitCode === 0) {
    if (ending && reply?.trim()) return { status: 'completed', reply };
    return { status: 'missing_result', message: `${name} ended without a reply` };
  }
  if (ended.spawnError || (!session && ended.exitCode !== null))
    throw new FailedStart(ended.spawnError ?? ended.stderrTail);
  return stoppedShort(ended, launch);
}

function shorten(denied: string[]): string[] {
  return [...new Set(denied)].slice(-MAX_DENIED).map((each) => each.slice(0, DENIED_CHARACTERS));
}
