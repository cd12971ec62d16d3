import {
  appendFileSync,
  existsSync,
  fstatSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Repository } from './repository.ts';

const OUTPUTS = [1, 2];
/** Only these stay logs once their command has ended. Any other file may go on to be source. */
const LOG_NAME = /\.(log|out|err|txt|jsonl?)$/;

let ownOutputs: string[] | undefined;

/** Tells the files that Veriloop's output goes to, as in `veriloop run > run.log`, and remembers them for later commands. */
export function logFinder({ root, stateDir }: Repository): (path: string) => boolean {
  const list = join(stateDir, 'logs');
  const known = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  ownOutputs ??= [...OUTPUTS.map((fd) => fstatSync(fd)), ...listTeeFiles()]
    .filter((stats) => stats.isFile())
    .map(identify);
  const outputs = ownOutputs;
  return (path) => {
    const stats = outputs.length + known.length > 0 && lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats) return false;
    const entry = JSON.stringify([path, identify(stats)]);
    if (known.includes(entry)) return true;
    if (!outputs.includes(identify(stats))) return false;
    if (LOG_NAME.test(path)) appendFileSync(list, `${entry}\n`);
    return true;
  };
}

/** Stays the same through a rename, and differs for a new file that takes an old one's place. */
export function identify({ dev, ino, birthtimeMs }: Stats): string {
  return `${dev} ${ino} ${birthtimeMs}`;
}

/** What a `tee` that reads our output has open. Only Linux tells. */
function listTeeFiles(): Stats[] {
  if (process.platform !== 'linux' || !OUTPUTS.some((fd) => fstatSync(fd).isFIFO()) || !existsSync('/proc/self'))
    return [];
  const pipes = OUTPUTS.map((fd) => readlinkSync(`/proc/self/fd/${fd}`));
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (readFileSync(`/proc/${pid}/comm`, 'utf8') !== 'tee\n' || !pipes.includes(readlinkSync(`/proc/${pid}/fd/0`)))
        return [];
      return readdirSync(`/proc/${pid}/fd`).map((fd) => statSync(`/proc/${pid}/fd/${fd}`));
    } catch {
      // It is no process, or it has ended, or it is another user's.
      return [];
    }
  });
}
