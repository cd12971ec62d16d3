import { join } from 'node:path';

import { digestOf } from '../digest.ts';

const NAME_DIGITS = 12;

/** The files of one agent call, in a folder of its own outside the worktree. */
export interface CallFiles {
  brief: string;
  task: string;
  reply: string;
  staging: string;
  /** The gate's `.probes/`, as it left them. Its last part is the name by which findings refer to it. */
  probes: string;
  /** The stem of the launcher's transcripts. */
  log: string;
}

export function callFiles(folder: string): CallFiles {
  return {
    brief: join(folder, 'brief.md'),
    task: join(folder, 'task.json'),
    reply: join(folder, 'reply'),
    staging: join(folder, 'staging'),
    probes: join(folder, '../../probes', digestOf(folder).slice(0, NAME_DIGITS)),
    log: join(folder, 'log/agent'),
  };
}
