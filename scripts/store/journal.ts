import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Event, Happening } from '../workflow/events.ts';

/** The append-only record of the worktree's current run. Any process may read it or append to it. */
export interface Journal {
  /** The run's live state: this journal, the agent calls and the scratch checkouts. */
  folder: string;
  /** Empty where no run has started. */
  read(): Event[];
  append(happening: Happening): void;
}

export function openJournal(stateDir: string): Journal {
  const folder = join(stateDir, 'run');
  const file = join(folder, 'journal.jsonl');
  let cached = { stamp: '', events: [] as Event[] };
  return {
    folder,
    read() {
      if (!existsSync(file)) return [];
      const { size, mtimeMs } = statSync(file);
      const stamp = `${size} ${mtimeMs}`;
      if (stamp !== cached.stamp) cached = { stamp, events: readFileSync(file, 'utf8').split('\n').flatMap(parseLine) };
      return cached.events;
    },
    append(happening) {
      // The leading newline ends any line that a crash or a full disk left torn.
      appendFileSync(file, `\n${JSON.stringify({ at: new Date().toISOString(), ...happening })}\n`, { flush: true });
    },
  };
}

/** A torn line is an event that did not happen. */
function parseLine(line: string): Event[] {
  if (line === '') return [];
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}
