import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export interface ProcessEntry {
  pid: number;
  parent: number;
  /** The session, or the process group where the system shows no sessions. */
  session: number;
  /** Whether its environment holds the marker. */
  marked: boolean;
}

interface ProcessStatus {
  parent: number;
  session: number;
  started: string;
  hasMemory: boolean;
  /** Null while a new program is still being loaded. */
  environmentBytes: number | null;
}

/** Positions in /proc/<pid>/stat, counted from the field after the command's name. */
const FIELD = { state: 0, parent: 1, session: 3, started: 19, memory: 20, codeEnd: 24, envStart: 47, envEnd: 48 };
const MAX_PASSES = 20;
const PASS_INTERVAL_MS = 3;
const PS_OUTPUT_BYTES = 64 * 1024 * 1024;

/** Every live process; none where a sandbox hides them. A marker that `isOwn` cannot be on a process older than this one. */
export async function listProcesses(marker: string, isOwn: boolean): Promise<ProcessEntry[]> {
  if (process.platform !== 'linux') return listWithPs(marker);
  // A /proc that belongs to another pid namespace would name the wrong processes.
  if (Number.parseInt(readProcFile('self/stat') ?? '', 10) !== process.pid) return [];
  const since = isOwn ? Number(readProcess(process.pid)?.started) : 0;
  const table = new Map<number, ProcessEntry>();
  const settled = new Set<number>();
  // A daemon that is just starting forks behind our back, and shows no environment in the middle of an exec.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const pids = readdirSync('/proc').map(Number);
    const pending = pids.filter((pid) => pid > 0 && !settled.has(pid));
    if (pending.length === 0) break;
    if (pass > 0) await sleep(PASS_INTERVAL_MS);
    for (const pid of pending) {
      const first = readProcess(pid);
      const isOlder = Number(first?.started) < since;
      const environment = isOlder ? null : readProcFile(`${pid}/environ`, 'latin1');
      const status = isOlder ? first : readProcess(pid);
      const marked = environment?.includes(marker) ?? false;
      if (status) table.set(pid, { pid, parent: status.parent, session: status.session, marked });
      const isWhole = environment === null || !status?.hasMemory || status.environmentBytes === environment.length;
      if (marked || isWhole) settled.add(pid);
    }
  }
  return [...table.values()];
}

/** One live process. Null when it is gone or a zombie, or where there is no /proc. */
export function readProcess(pid: number): ProcessStatus | null {
  const stat = readProcFile(`${pid}/stat`);
  // The command's name may itself hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!fields || fields[FIELD.state] === 'Z') return null;
  const number = (position: number) => Number(fields[position]);
  return {
    parent: number(FIELD.parent),
    session: number(FIELD.session),
    started: String(fields[FIELD.started]),
    hasMemory: number(FIELD.memory) > 0,
    environmentBytes: number(FIELD.codeEnd) > 0 ? number(FIELD.envEnd) - number(FIELD.envStart) : null,
  };
}

/** Node reads UTF-8 in one call and with no buffer, and `latin1` keeps the length in bytes. */
function readProcFile(name: string, encoding: 'utf8' | 'latin1' = 'utf8'): string | null {
  try {
    return readFileSync(`/proc/${name}`, encoding);
  } catch {
    return null;
  }
}

function listWithPs(marker: string): ProcessEntry[] {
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
      marked: line.includes(marker),
    }));
  } catch {
    return [];
  }
}
