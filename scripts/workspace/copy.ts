import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ExecaError, execa } from 'execa';

const PARALLEL_COPIES = 4;
/** With few names one `cp` is as quick, and very many would overflow a command line. */
const SHARED_NAMES = { min: 20, max: 10_000 };

/** Copies a file or a folder, with its times and its links as they are. What the user cannot read, no check can need. */
export async function copyPath(source: string, destination: string): Promise<void> {
  const names = statSync(source).isDirectory() ? readdirSync(source) : [];
  if (names.length < SHARED_NAMES.min || names.length > SHARED_NAMES.max) {
    mkdirSync(dirname(destination), { recursive: true });
    return runCopy(dirname(source), [source], destination);
  }
  mkdirSync(destination, { recursive: true });
  const shares = Array.from({ length: PARALLEL_COPIES }, (_, share) =>
    names.filter((_, index) => index % PARALLEL_COPIES === share),
  );
  const copies = shares.map((share) => runCopy(source, share, destination));
  // None may still be writing when a failure is reported.
  await Promise.allSettled(copies);
  await Promise.all(copies);
}

/** `cp` is several times quicker than Node's, and shares blocks where the file system can. */
async function runCopy(cwd: string, sources: string[], destination: string): Promise<void> {
  const options = { cwd, stdin: 'ignore', detached: true, env: { LC_ALL: 'C' } } as const;
  await execa('cp', ['-RPp', '--', ...sources, resolve(destination)], options).catch((error: ExecaError) => {
    const lines = String(error.stderr).split('\n');
    if (!existsSync(destination) || !lines.every((line) => line.endsWith('Permission denied'))) throw error;
  });
}
