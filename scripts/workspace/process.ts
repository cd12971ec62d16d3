import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { digestOf } from '../digest.ts';
import { endDescendants } from './descendants.ts';
import { startWatchdog } from './watchdog.ts';

export interface ProcessOptions {
  argv: string[];
  cwd: string;
  /** The complete environment. */
  env: NodeJS.ProcessEnv;
  /** Without it, stdin is closed. */
  input?: string | Readable;
  timeoutMs: number;
  signal?: AbortSignal;
  /** The result is in: the process gets a short grace and is then ended. */
  finished?: AbortSignal;
  onStdout?(chunk: string): void;
  onStderr?(chunk: string): void;
}

export interface ProcessResult {
  /** Null when the process did not start or was ended. */
  exitCode: number | null;
  timedOut: boolean;
  cancelled: boolean;
  spawnError: string | null;
  /** The end of stdout and stderr, interleaved. */
  tail: string;
  stderrTail: string;
}

type ProcessEnding = 'exited' | 'timedOut' | 'cancelled' | 'finished';

const TAIL_LENGTH = 16 * 1024;
const FINISHED_GRACE_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

let controllerMark = 'none';

/** Runs a program in bounded memory. When this resolves, nothing that the program started is left running. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const output = { tail: '', stderrTail: '' };
  if (options.signal?.aborted) return { ...output, exitCode: null, timedOut: false, cancelled: true, spawnError: null };
  const onStdout = (chunk: string): void => {
    output.tail = (output.tail + chunk).slice(-TAIL_LENGTH);
    options.onStdout?.(chunk);
  };
  const onStderr = (chunk: string): void => {
    output.tail = (output.tail + chunk).slice(-TAIL_LENGTH);
    output.stderrTail = (output.stderrTail + chunk).slice(-TAIL_LENGTH);
    options.onStderr?.(chunk);
  };
  const { pipes, watch, stop } = await startWatchdog(onStdout, onStderr);
  const outcome = await supervise(options, pipes.writeEnds, watch).finally(stop).finally(pipes.drain);
  return { ...outcome, ...output };
}

/** Ends what a dead controller of this state folder left running, and marks our children for the next one. */
export async function adoptProcesses(dir: string): Promise<void> {
  controllerMark = `veriloop-${digestOf(realpathSync(dir)).slice(0, 16)}`;
  await endDescendants(`=${controllerMark}`);
}

async function supervise(
  options: ProcessOptions,
  outputs: [number, number],
  watch: (leader: number) => void,
): Promise<Omit<ProcessResult, 'tail' | 'stderrTail'>> {
  const [program = '', ...args] = options.argv;
  // The name is unique, so the children of a nested controller bear both marks.
  const marker = `VERILOOP_CHILD_${randomUUID().replaceAll('-', '')}`;
  const child = execa(program, args, {
    cwd: options.cwd,
    env: { ...options.env, [marker]: controllerMark },
    extendEnv: false,
    // execa takes any descriptor, though its types stop at 9.
    stdio: [options.input === undefined ? 'ignore' : 'pipe', ...outputs] as Options['stdio'],
    detached: true,
    reject: false,
  });
  if (child.pid === undefined) {
    const { originalMessage } = await child;
    return { exitCode: null, timedOut: false, cancelled: false, spawnError: originalMessage ?? `${program} failed` };
  }
  watch(child.pid);
  // A child may exit without reading its input.
  if (child.stdin) Readable.from(options.input ?? '').pipe(child.stdin.on('error', () => {}));
  const ending = await awaitEnding(new Promise((resolve) => child.once('exit', resolve)), options);
  await endDescendants(marker, child.pid);
  child.stdin?.destroy();
  return {
    exitCode: ending === 'exited' ? child.exitCode : null,
    timedOut: ending === 'timedOut',
    cancelled: ending === 'cancelled',
    spawnError: null,
  };
}

async function awaitEnding(
  exited: Promise<unknown>,
  { timeoutMs, signal, finished }: ProcessOptions,
): Promise<ProcessEnding> {
  const over = new AbortController();
  const after = (ms: number) => sleep(Math.min(ms, LONGEST_TIMER_MS), undefined, { signal: over.signal });
  const aborted = (source?: AbortSignal) =>
    new Promise((resolve) => {
      if (source?.aborted) resolve(undefined);
      source?.addEventListener('abort', resolve, { signal: over.signal });
    });
  return Promise.race<ProcessEnding>([
    exited.then(() => 'exited'),
    aborted(signal).then(() => 'cancelled'),
    after(timeoutMs).then(() => (finished?.aborted ? 'finished' : 'timedOut')),
    aborted(finished)
      .then(() => after(FINISHED_GRACE_MS))
      .then(() => 'finished'),
  ]).finally(() => over.abort());
}
