import { tmpdir } from 'node:os';
import { childEnvironment } from '../workspace/environment.ts';
import { runProcess } from '../workspace/process.ts';
import { findProgram } from './find-program.ts';

export interface HostProbe {
  name: 'codex' | 'claude' | 'opencode';
  /** Null where it is not on PATH. */
  path: string | null;
  /** Null where it does not start. */
  version: string | null;
  /** Flags that a run passes and that its help does not list. */
  missingFlags: string[];
}

const PROBE_TIMEOUT_MS = 60_000;
const HOSTS = [
  { name: 'codex', help: ['exec', '--help'], flags: ['--json', '--output-schema', '--ignore-rules'] },
  { name: 'claude', help: ['--help'], flags: ['--json-schema', '--safe-mode', '--setting-sources'] },
  { name: 'opencode', help: ['run', '--help'], flags: ['--format', '--agent', '--pure'] },
] as const;

/** Starts each installed agent CLI as a run would, but only for its version and help. No model is called. */
export async function probeHosts(): Promise<HostProbe[]> {
  return Promise.all(
    HOSTS.map(async ({ name, help, flags }) => {
      const path = findProgram(name);
      const version = path && ((await ask(path, ['--version'])).match(/\d+\.\d+\.\d+\S*/)?.[0] ?? null);
      if (!path || !version) return { name, path, version, missingFlags: [] };
      const listed = new Set((await ask(path, [...help])).match(/--[\w-]+/g));
      return { name, path, version, missingFlags: flags.filter((flag) => !listed.has(flag)) };
    }),
  );
}

async function ask(path: string, args: string[]): Promise<string> {
  const cwd = tmpdir();
  let output = '';
  const collect = (chunk: string): void => {
    output += chunk;
  };
  const { exitCode } = await runProcess({
    argv: [path, ...args],
    cwd,
    env: childEnvironment(cwd),
    timeoutMs: PROBE_TIMEOUT_MS,
    onStdout: collect,
    onStderr: collect,
  });
  return exitCode === 0 ? output : '';
}
