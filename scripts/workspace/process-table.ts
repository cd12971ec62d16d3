import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessEntry {
  pid: number;
  parent: number;
  /** The session, or the process group where the system shows no sessions. */
  session: number;
  started: string;
}

const PS_OUTPUT_BYTES = 64 * 1024 * 1024;

/** Every live process that can be seen, and whether its environment holds `marker`. */
export function listProcesses(marker: string): (ProcessEntry & { marked: boolean })[] {
  if (process.platform !== 'linux') return listWithPs(marker);
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => readProcess(Number(name)) ?? [])
    .map((entry) => ({ ...entry, marked: readProcFile(entry.pid, 'environ').includes(marker) }));
}

/** One live process. Null when it is gone or a zombie, or where there is no /proc. */
export function readProcess(pid: number): ProcessEntry | null {
  const stat = readProcFile(pid, 'stat');
  // The fields follow the command's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const started = fields[19];
  if (!started || fields[0] === 'Z') return null;
  return { pid, parent: Number(fields[1]), session: Number(fields[3]), started };
}

function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

function listWithPs(marker: string): (ProcessEntry & { marked: boolean })[] {
  try {
    const table = execFileSync('ps', ['-axEww', '-o', 'pid=,ppid=,pgid=,state=,command='], {
      encoding: 'latin1',
      stdio: ['ignore', 'pipe', 'ignore'],
      maxBuffer: PS_OUTPUT_BYTES,
    });
    return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ].*$/gm)].map(([line, pid, parent, group]) => ({
      pid: Number(pid),
      parent: Number(parent),
      session: Number(group),
      started: '',
      marked: line.includes(marker),
    }));
  } catch {
    // A sandbox may deny `ps`; the process group is then all that can be ended.
    return [];
  }
}
