import { stripVTControlCharacters } from 'node:util';
import type { Config } from '../schema/types.ts';
import type { CommandRun } from '../workflow/facts.ts';
import { runProcess } from '../workspace/process.ts';
import { checkEnvironment } from './credentials.ts';
import { redact } from './redact.ts';
import { recogniseTests } from './runners/recognise.ts';
import type { Tally } from './runners/tally.ts';
import { confine, findSandbox, shellArguments } from './sandbox.ts';

const DEFAULT_TIMEOUT_SECS = 600;
const KEPT_OUTPUT_CHARACTERS = 4000;
/** From here up, a shell says that a program could not start or was killed. */
const FIRST_CRASH_EXIT_CODE = 126;

export interface CheckOptions {
  cwd: string;
  config: Config;
  signal: AbortSignal;
  /** Texts to look for in the whole output. */
  expected?: string[];
  /** Whether it runs in the sandbox. */
  confined?: boolean;
}

/** A run, with what the guards compare and the journal has no use for. */
export interface Observed {
  ran: CommandRun;
  tally: Tally | null;
  milliseconds: number;
}

/** What a command runs with: its environment, and the arguments that go before the shell's. */
export interface Confinement {
  env: NodeJS.ProcessEnv;
  wrapper: string[];
}

export async function runCheck(command: string, options: CheckOptions): Promise<CommandRun> {
  return (await observeCommand(command, options)).ran;
}

export async function observeCommand(
  command: string,
  { cwd, config, signal, expected = [], confined }: CheckOptions,
  confinement?: Confinement,
): Promise<Observed> {
  const { env, wrapper } =
    confinement ??
    (confined
      ? await confine(cwd, await findSandbox())
      : { env: checkEnvironment(cwd, config.check_env ?? []), wrapper: [] });
  const found = new Set<string>();
  const recogniser = recogniseTests(command, cwd);
  const follow = (): ((chunk: string) => void) => {
    const listeners = [watchFor(expected, found), recogniser.openStream()];
    return (chunk) => {
      for (const listener of listeners) listener(chunk);
    };
  };
  const began = performance.now();
  const { exitCode, timedOut, tail, spawnError } = await runProcess({
    argv: [...wrapper, ...shellArguments(command)],
    cwd,
    env,
    timeoutMs: timeoutSecsOf(config) * 1000,
    signal,
    onStdout: follow(),
    onStderr: follow(),
  });
  const output = endOf(redact(stripVTControlCharacters(spawnError ?? tail)).trim());
  const { tally, failures } = await recogniser.end();
  const tests = tally && {
    runner: tally.runner,
    passed: tally.passed,
    failed: tally.failed || tally.broken,
    skipped: tally.skipped,
    isRough: tally.isRough,
  };
  const ran: CommandRun = { command, exitCode, timedOut, output, found: [...found], tests };
  if (failures && exitCode && exitCode < FIRST_CRASH_EXIT_CODE) ran.failures = failures.map(redact);
  return { ran, tally, milliseconds: performance.now() - began };
}

export function timeoutSecsOf(config: Config): number {
  return config.check_timeout_secs ?? DEFAULT_TIMEOUT_SECS;
}

/** The end of an output, from the start of a line unless that loses more than half of it. */
function endOf(output: string): string {
  if (output.length <= KEPT_OUTPUT_CHARACTERS) return output;
  const end = output.slice(-KEPT_OUTPUT_CHARACTERS);
  const firstBreak = end.indexOf('\n');
  return firstBreak < KEPT_OUTPUT_CHARACTERS / 2 ? end.slice(firstBreak + 1) : end;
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
