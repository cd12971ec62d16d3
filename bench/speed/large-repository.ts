import { join } from 'node:path';
import type { Event } from '../../scripts/workflow/events.ts';
import { duration, type Row } from './table.ts';
import { createProject, median, solution } from './workbench.ts';

const FILES = 50_000;

/** Steps of a real three-iteration run, timed by its journal. */
export function* largeRepository(): Iterable<Row> {
  const project = createProject({ filler: FILES });
  const finds = (...titles: string[]) => ({
    reply: { findings: titles.map((summary) => ({ severity: 'major', summary })) },
  });
  project.plan({
    reviewer: [finds('One', 'Two'), finds('One'), {}],
    fixer: [{ write: solution(1) }, { write: solution(2) }],
  });
  project.git('status');
  const status = median(Array.from({ length: 9 }, () => project.git('status').ms));
  const fresh = project.git('clone', '-q', '.', join(project.folder, 'fresh')).ms;
  project.cli(['run']);

  const events = project.journal();
  const snapshot = median(durations(events, (event) => event.kind === 'snapshot'));
  yield {
    what: 'A snapshot of 50,000 files',
    measured: duration(snapshot),
    baseline: `\`git status\`, ${duration(status)}`,
    ratio: snapshot / status,
    target: 2,
  };
  const reading = durations(
    events,
    ({ kind, outcome }) => kind === 'prepare' && 'role' in outcome && ['reviewer', 'writer'].includes(outcome.role),
  );
  const later = median(reading.slice(1));
  yield {
    what: 'A scratch checkout of 50,000 files after the first, with its brief',
    measured: duration(later),
    baseline: `\`git clone\`, ${duration(fresh)}`,
    ratio: later / fresh,
    target: 0.2,
  };
}

function durations(events: Event[], wanted: (event: Extract<Event, { type: 'ended' }>) => boolean): number[] {
  return events.flatMap((event) => {
    if (event.type !== 'ended' || !wanted(event)) return [];
    const began = events.find((each) => each.type === 'began' && each.key === event.key);
    return [Date.parse(event.at) - Date.parse(began?.at ?? '')];
  });
}
