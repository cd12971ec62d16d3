import { tmpdir } from 'node:os';
import { type ProcessResult, runProcess } from '../workspace/process.ts';
import { agentEnvironment } from './agent-environment.ts';

const TIMEOUT_MS = 60_000;

/** Runs an agent CLI for something that needs no model, such as its version. */
export async function askProgram(
  argv: string[],
  { cwd = tmpdir(), signal }: { cwd?: string; signal?: AbortSignal } = {},
): Promise<ProcessResult & { stdout: string }> {
  let stdout = '';
  const ended = await runProcess({
    argv,
    cwd,
    env: agentEnvironment(cwd),
    timeoutMs: TIMEOUT_MS,
    signal,
    onStdout(chunk) {
      stdout += chunk;
    },
  });
  return { ...ended, stdout };
}
