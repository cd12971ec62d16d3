import { closeSync, openSync, writeSync } from 'node:fs';
import type { Transport } from '../workflow/transport.ts';
import { type ProcessResult, runProcess } from '../workspace/process.ts';
import type { Invocation } from './agent-cli.ts';
import { agentEnvironment } from './agent-environment.ts';
import type { Launch } from './launcher.ts';

export interface Listener {
  onStdout(chunk: string): void;
  /** Called when stdout has gone quiet. If it returns true, the agent's process is ended. */
  hasResult(): boolean;
}

const QUIET_MS = 3000;
const MAX_LOG_BYTES = 64 * 1024 * 1024;
const MESSAGE_CHARACTERS = 400;
const MAX_DENIED = 8;
const DENIED_CHARACTERS = 200;

/** Runs an agent's process with the brief on stdin, and logs its output. `lingered` if it was ended after its result. */
export async function runAgent(
  program: string,
  { args, env, cwd, brief }: Invocation,
  launch: Launch,
  listener: Listener,
): Promise<ProcessResult & { lingered: boolean }> {
  const stdout = openLog(`${launch.log}.jsonl`);
  const stderr = openLog(`${launch.log}.stderr.log`);
  const finished = new AbortController();
  const quiet = setTimeout(() => listener.hasResult() && finished.abort(), QUIET_MS);
  try {
    const ended = await runProcess({
      argv: [program, ...args],
      cwd: cwd ?? launch.cwd,
      env: { ...agentEnvironment(launch.cwd), PWD: cwd ?? launch.cwd, ...env },
      input: brief ?? launch.brief,
      timeoutMs: launch.timeoutSecs * 1000,
      signal: launch.signal,
      finished: finished.signal,
      onStdout(chunk) {
        stdout.write(chunk);
        listener.onStdout(chunk);
        quiet.refresh();
      },
      onStderr: stderr.write,
    });
    return { ...ended, lingered: finished.signal.aborted && ended.exitCode === null && listener.hasResult() };
  } finally {
    clearTimeout(quiet);
    stdout.close();
    stderr.close();
  }
}

/** The status of a call whose process stopped without a result. */
export function stoppedShort(ended: ProcessResult, launch: Launch): Pick<Transport, 'status' | 'message'> {
  if (ended.cancelled) return { status: 'cancelled' };
  if (ended.timedOut) return { status: 'timeout', message: `no result in ${launch.timeoutSecs} s` };
  const said = ended.stderrTail.trim().slice(-MESSAGE_CHARACTERS);
  return { status: 'tool_failure', message: `exit ${ended.exitCode ?? 'by signal'}. ${said}`.trim() };
}

/** The last few calls that the agent was refused, for a stop to name. */
export function shortenDenied(denied: string[]): Transport['denied'] {
  if (denied.length === 0) return undefined;
  return [...new Set(denied)].slice(-MAX_DENIED).map((each) => each.slice(0, DENIED_CHARACTERS));
}

function openLog(path: string): { write(chunk: string): void; close(): void } {
  const file = openSync(path, 'w', 0o600);
  let bytes = 0;
  return {
    write(chunk) {
      try {
        if (bytes < MAX_LOG_BYTES) bytes += writeSync(file, chunk);
      } catch {
        // If the disk is full, stop logging and let the agent carry on.
        bytes = MAX_LOG_BYTES;
      }
    },
    close: () => closeSync(file),
  };
}
