import type { Config } from '../schema/types.ts';
import { runProcess } from '../workspace/process.ts';
import { commandEnvironment } from './credentials.ts';
import type { CheckRun } from './facts.ts';
import { redact } from './redact.ts';

const DEFAULT_TIMEOUT_SECS = 600;
const KEPT_OUTPUT_CHARACTERS = 4000;

export interface CheckOptions {
  cwd: string;
  config: Config;
  signal: AbortSignal;
  /** Texts to look for in the whole output. */
  expected?: string[];
}

export async function runCheck(
  command: string,
  { cwd, config, signal, expected = [] }: CheckOptions,
): Promise<CheckRun> {
  const found = new Set<string>();
  const { exitCode, timedOut, tail, spawnError } = await runProcess({
    argv: ['bash', '-eo', 'pipefail', '-c', command],
    cwd,
    env: commandEnvironment(cwd, config.check_env ?? []),
    timeoutMs: (config.check_timeout_secs ?? DEFAULT_TIMEOUT_SECS) * 1000,
    signal,
    onStdout: watchFor(expected, found),
    onStderr: watchFor(expected, found),
  });
  const output = redact(spawnError ?? tail)
    .trim()
    .slice(-KEPT_OUTPUT_CHARACTERS);
  return { command, exitCode, timedOut, output, found: [...found], tests: null };
}

/** Keeps only as much of a stream as a text that straddles two chunks needs. */
function watchFor(expected: string[], found: Set<string>): (chunk: string) => void {
  const overlap = Math.max(1, ...expected.map(({ length }) => length));
  let window = '';
  return (chunk) => {
    window = window.slice(-overlap) + chunk;
    for (const text of expected) {
      if (window.includes(text)) found.add(text);
    }
  };
}
