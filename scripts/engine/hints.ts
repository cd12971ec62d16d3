import { type Assignment, isWorker } from '../workflow/assignment.ts';
import type { Event } from '../workflow/events.ts';

/** Adds to a worker's assignment what the user has said since the run began. A judge's has no place for it. */
export function withHints(assignment: Assignment, events: Event[]): Assignment {
  if (!('hint' in assignment)) return assignment;
  const hints = [assignment.hint, ...events.map((event) => event.type === 'hinted' && event.text)];
  return { ...assignment, hint: hints.filter(Boolean).join('\n\n') || null };
}

/** Whether the last hint came after the last worker's brief was begun. */
export function hasUnreadHint(events: Event[]): boolean {
  const since = events.slice(events.findLastIndex(({ type }) => type === 'hinted'));
  const begun = new Set(since.flatMap((event) => (event.type === 'began' ? event.key : [])));
  const isWorkersBrief = (event: Event): boolean =>
    event.type === 'ended' &&
    event.kind === 'prepare' &&
    begun.has(event.key) &&
    'role' in event.outcome &&
    isWorker(event.outcome) &&
    !event.outcome.retry;
  return since[0]?.type === 'hinted' && !since.some(isWorkersBrief);
}
