import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Listener, type OutputPipes, openOutputPipes } from './output-pipes.ts';

export interface Watchdog {
  pipes: OutputPipes;
  /** Names the process group to end if the controller dies. */
  watch(leader: number): void;
  stop(): void;
}

/** Closing stderr says that the pipes are made. Stdin closes when the controller dies, however it dies. */
const SCRIPT = `mkfifo "$0/out" "$0/err"; exec 2>&-
if read -r leader; then read -r _; kill -s KILL -- "-$leader"; else rm -rf -- "$0"; fi`;

/**
 * Starts a shell that clears up after a dead controller. It also makes the command's named pipes, since
 * Node cannot, and starting a process is the dearest part of running a short command.
 */
export async function startWatchdog(onStdout: Listener, onStderr: Listener): Promise<Watchdog> {
  const dir = mkdtempSync(join(tmpdir(), 'veriloop-pipes-'));
  // The system's own folders come first, since the caller's PATH may be anything.
  const env = { ...process.env, PATH: `/usr/bin:/bin:${process.env.PATH}` };
  const shell = spawn('/bin/sh', ['-c', SCRIPT, dir], { env, stdio: ['pipe', 'ignore', 'pipe'], detached: true });
  const stop = () => void shell.kill('SIGKILL');
  try {
    await once(shell, 'spawn');
    shell.stdin.on('error', () => {});
    const complaint = await text(shell.stderr);
    if (!existsSync(join(dir, 'err'))) throw new Error(`Cannot make pipes in ${dir}: ${complaint.trim()}`);
    return {
      pipes: openOutputPipes(join(dir, 'out'), join(dir, 'err'), onStdout, onStderr),
      watch: (leader) => shell.stdin.write(`${leader}\n`),
      stop,
    };
  } catch (error) {
    stop();
    throw error;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
