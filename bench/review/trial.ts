import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Case, Twin } from './cases.ts';

/** One twin of one case before one arm. Its folder's name tells a reviewer nothing. */
export interface Trial {
  id: string;
  subject: Case;
  twin: Twin;
  folder: string;
  /** The repository under review. */
  root: string;
}

/** What a fresh subagent is told to read, and where it works. */
export interface Task {
  role: string;
  brief: string;
  cwd: string;
}

/** A finding that sends the change back. */
export interface Block {
  /** `plain`, or the source of one of Veriloop's findings. */
  by: string;
  title: string;
  trigger: string;
}

export interface Arm {
  /** The first task. */
  begin(trial: Trial): Promise<Task | null>;
  /** Takes the reply to the open task, and gives the next. */
  submit(trial: Trial): Promise<Task | null>;
  blocks(trial: Trial): Block[];
}

/** In the order of their ids, which mixes packages and twins. */
export function listTrials(cases: Case[], arm: string, study: string): Trial[] {
  const trials = cases.flatMap((subject) =>
    subject.twins.map((twin) => {
      const id = createHash('sha256').update(`${arm} ${subject.name} ${twin}`).digest('hex').slice(0, 6);
      return { id, subject, twin, folder: join(study, id), root: join(study, id, 'repo') };
    }),
  );
  return trials.sort((a, b) => a.id.localeCompare(b.id));
}
