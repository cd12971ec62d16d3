import { askProgram } from './ask-program.ts';
import { findProgram } from './find-program.ts';
import type { HostName } from './host.ts';
import { HOST_NAMES, HOSTS } from './known-hosts.ts';

export interface HostProbe {
  name: HostName;
  /** Null where it is not on PATH. */
  path: string | null;
  /** Null where it does not start. */
  version: string | null;
  /** Flags that a run passes and that its help does not list. */
  missingFlags: string[];
}

/** Starts each installed agent CLI as a run would, but only for its version and help. No model is called. */
export async function probeHosts(): Promise<HostProbe[]> {
  return Promise.all(HOST_NAMES.map(probeHost));
}

export async function probeHost(name: HostName): Promise<HostProbe> {
  const path = findProgram(name);
  const version = path && ((await printedBy([path, '--version'])).match(/\d+\.\d+\.\d+\S*/)?.[0] ?? null);
  if (!path || !version) return { name, path, version, missingFlags: [] };
  const { help, flags } = HOSTS[name];
  const listed = new Set((await printedBy([path, ...help])).match(/--[\w-]+/g));
  return { name, path, version, missingFlags: flags.filter((flag) => !listed.has(flag)) };
}

async function printedBy(argv: string[]): Promise<string> {
  const { exitCode, stdout, stderrTail } = await askProgram(argv);
  return exitCode === 0 ? `${stdout}\n${stderrTail}` : '';
}
