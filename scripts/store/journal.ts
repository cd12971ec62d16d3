import { statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../usage-error.ts';
import { shellWord } from '../wording.ts';
import type { Event, Happening } from '../workflow/events.ts';
import { appendLine, followLines } from './json-lines.ts';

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
  const readAll = followLines<Event>(file);
  let cached = { stamp: '', events: [] as Event[] };
  return {
    folder,
    read() {
      const stats = statSync(file, { throwIfNoEntry: false });
      const stamp = `${stats?.size} ${stats?.mtimeMs}`;
      if (stamp !== cached.stamp) cached = { stamp, events: requireStart(readAll(), file) };
      return cached.events;
    },
    append: (happening) => appendLine(file, { at: new Date().toISOString(), ...happening }),
  };
}

function requireStart(events: Event[], file: string): Event[] {
  if (events.length === 0 || (events[0]?.type === 'started' && events[0].start)) return events;
  throw new UsageError(
    `The first line of the last run's journal is damaged, so that run cannot go on. Its edits are in the worktree. Give it up with \`rm ${shellWord(file)}\`, then type your command again.`,
  );
}

/** A journal that only this process sees, and that ends with it. */
export function journalInMemory(folder: string): Journal {
  let events: Event[] = [];
  return {
    folder,
    read: () => events,
    append(happening) {
      events = [...events, { at: new Date().toISOString(), ...happening }];
    },
  };
}
