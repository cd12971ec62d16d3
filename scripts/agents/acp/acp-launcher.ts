import { basename } from 'node:path';
import { PassThrough, Readable, Writable } from 'node:stream';
import { ndJsonStream } from '@agentclientprotocol/sdk';
import { CONFIG_FILE } from '../../record-paths.ts';
import { isWorker } from '../../workflow/assignment.ts';
import { findProgram } from '../../workspace/find-program.ts';
import type { ProcessResult } from '../../workspace/process.ts';
import type { Invocation } from '../agent-cli.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { describeFault, notInstalled, reportSaid } from '../remedies.ts';
import { runAgent, shortenDenied, stoppedShort } from '../run-agent.ts';
import { type Conversation, converse } from './conversation.ts';

/** A program that does not speak the protocol, or waits for a login, would stay silent for the role's whole timeout. */
const START_MS = 120_000;

/** Launches an agent that speaks the Agent Client Protocol, for one session of one turn. */
export async function launchAcp([program = '', ...given]: string[], launch: Launch): ReturnType<Launcher> {
  const path = program.includes('/') ? program : findProgram(program);
  if (!path) return { status: 'setup', message: notInstalled(program) };
  const isGemini = basename(program) === 'gemini';
  const { args, env }: Invocation = isGemini ? invokeGemini(launch) : { args: [] };

  const [toAgent, fromAgent] = [new PassThrough(), new PassThrough()];
  const stream = ndJsonStream(Writable.toWeb(toAgent), Readable.toWeb(fromAgent) as ReadableStream<Uint8Array>);
  const said: Conversation = { reply: '', denied: [] };
  const talking = converse(stream, isGemini ? { ...launch, model: null } : launch, said).finally(() => toAgent.end());
  const unstarted = new AbortController();
  setTimeout(() => said.session ?? unstarted.abort(), START_MS).unref();
  const ended = await runAgent(
    path,
    { args: [...given, ...args, ...launch.execArgs], env, brief: toAgent },
    { ...launch, signal: AbortSignal.any([launch.signal, unstarted.signal]) },
    { onStdout: (chunk) => fromAgent.write(chunk), hasResult: () => said.ending !== undefined },
  ).finally(() => fromAgent.end());
  await talking;

  const { session, costMicros, denied } = said;
  return { session, costMicros, denied: shortenDenied(denied), ...conclude(program, said, ended, launch) };
}

/**
 * Gemini CLI takes a model and a second folder only as flags. The user's settings could keep it from asking before an
 * edit, or make it trust a judge's checkout, and so run the candidate's hooks.
 */
function invokeGemini(launch: Launch): Invocation {
  const { model, staging } = launch;
  return {
    args: ['--approval-mode=default', `--include-directories=${staging}`, ...(model ? [`--model=${model}`] : [])],
    env: isWorker(launch) ? {} : { GEMINI_CLI_TRUST_WORKSPACE: 'false' },
  };
}

function conclude(
  name: string,
  { ending, reply, session }: Conversation,
  ended: ProcessResult,
  launch: Launch,
): Awaited<ReturnType<Launcher>> {
  if (ending?.status === 'completed')
    return reply.trim() ? { ...ending, reply } : { status: 'missing_result', message: `${name} ended without a reply` };
  if (launch.signal.aborted) return { status: 'cancelled' };
  if (ending?.fault)
    return {
      status: 'setup',
      message: describeFault({ name, login: name }, ending.fault, ending.message ?? '', launch),
    };
  if (session) return ending ?? stoppedShort(ended, launch);
  return (
    ending ?? {
      status: 'setup',
      message: `The ${launch.role}'s agent, ${name}, began no Agent Client Protocol session. ${reportSaid(ended.spawnError ?? ended.tail)} Log in to it, or correct "agent" in ${CONFIG_FILE}.`,
    }
  );
}
