import { isWorker } from '../workflow/assignment.ts';
import { findProgram } from '../workspace/find-program.ts';
import type { ProcessResult } from '../workspace/process.ts';
import { type AgentCliName, FailedStart, type ParsedOutput } from './agent-cli.ts';
import { setupEnding } from './call-endings.ts';
import { AGENT_CLIS } from './known-clis.ts';
import { type Launch, type Launcher, MAX_REPLY_BYTES } from './launcher.ts';
import { describeFailedStart, describeFault, notInstalled } from './remedies.ts';
import { runAgent, shortenDenied, stoppedShort } from './run-agent.ts';

const MESSAGE_CHARACTERS = 400;
/** Room for the longest reply, escaped, and twice in one event. */
const MAX_LINE_LENGTH = 8 * MAX_REPLY_BYTES;

/** Launches an agent CLI. How the call ended is read from its events, never from the model's words. */
export function cliLauncher(name: AgentCliName): Launcher {
  return async (launch) => {
    const path = findProgram(name);
    if (!path) return { status: 'setup', message: notInstalled(name) };
    try {
      return await callCli(name, path, launch);
    } catch (error) {
      if (!(error instanceof FailedStart)) throw error;
      if (launch.signal.aborted) return { status: 'cancelled' };
      return { status: 'setup', message: await describeFailedStart(name, error.message, launch) };
    }
  };
}

async function callCli(name: AgentCliName, path: string, launch: Launch): ReturnType<Launcher> {
  const cli = AGENT_CLIS[name];
  const parsed: ParsedOutput = {};
  const onStdout = readJsonLines((event) => Object.assign(parsed, cli.parseEvent(event, parsed, launch)));
  const invocation = await cli.invoke(launch, path);
  const ended = await runAgent(path, invocation, launch, { onStdout, hasResult: () => parsed.over === true });
  onStdout('\n');
  if (ended.timedOut) parsed.ending ??= cli.explainSilence?.(ended.tail.trimEnd().split('\n').at(-1) ?? '');
  if (parsed.ending?.status === 'completed') {
    // A model that could run no command still replies, and its "no findings" must not count.
    const error = parsed.sandboxError === undefined ? await cli.trySandbox?.(launch, path) : parsed.sandboxError;
    if (error) parsed.ending = setupEnding('sandbox', error);
  }

  const { session, model, costMicros, tokens, denied = [] } = parsed;
  return {
    session: invocation.cwd && isWorker(launch) ? undefined : session,
    model,
    costMicros,
    tokens,
    denied: shortenDenied(denied),
    ...conclude(name, parsed, ended, launch),
  };
}

/**
 * Takes chunks of JSON Lines in bounded memory. A line that is no object is skipped. One that is too long arrives as
 * an empty object, so that a reader knows that it has missed something.
 */
function readJsonLines(onEvent: (event: object) => void): (chunk: string) => void {
  let line: string | null = '';
  return (chunk) => {
    for (const [index, piece] of chunk.split('\n').entries()) {
      if (index > 0) {
        const event = line === null ? {} : parseObject(line);
        if (event) onEvent(event);
        line = '';
      }
      line = line === null || line.length + piece.length > MAX_LINE_LENGTH ? null : line + piece;
    }
  };
}

function parseObject(line: string): object | null {
  try {
    return line.startsWith('{') ? JSON.parse(line) : null;
  } catch {
    return null;
  }
}

function conclude(
  name: AgentCliName,
  parsed: ParsedOutput,
  ended: ProcessResult,
  launch: Launch,
): Awaited<ReturnType<Launcher>> {
  const { ending, reply, session } = parsed;
  const { fault, message = '' } = ending ?? {};
  if (fault)
    return { status: 'setup', message: describeFault({ name, login: AGENT_CLIS[name].login }, fault, message, launch) };
  if (ending && ending.status !== 'completed') return { ...ending, message: message.slice(0, MESSAGE_CHARACTERS) };
  if (parsed.over || ended.exitCode === 0) {
    if (ending && reply?.trim()) return { status: 'completed', reply };
    return { status: 'missing_result', message: `${name} ended without a reply` };
  }
  if (ended.spawnError || (!session && ended.exitCode !== null))
    throw new FailedStart(ended.spawnError ?? ended.stderrTail);
  return stoppedShort(ended, launch);
}
