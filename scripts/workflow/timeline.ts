import type { Span } from '../schema/types.ts';
import type { Event } from './events.ts';

/** The labelled steps of a run, in the order in which they began. */
export function timelineOf(events: Event[]): Span[] {
  const spans = new Map<string, Span>();
  for (const event of events) {
    if (event.type === 'began' && event.label !== null) {
      const { label, kind, at, model } = event;
      spans.set(event.key, {
        label,
        by: kind === 'launch' ? 'agent' : 'controller',
        started_at: at,
        ended_at: null,
        ...(model && { model }),
      });
    }
    const span = event.type === 'ended' && spans.get(event.key);
    if (span) Object.assign(span, { ended_at: event.at }, outcomeFields(event));
  }
  return [...spans.values()];
}

/** Null unless every agent call reported its cost. */
export function totalCost(timeline: Span[]): number | null {
  const costs = timeline.filter(({ by }) => by === 'agent').map((span) => span.cost_micros ?? null);
  return costs.reduce((sum, cost) => (sum === null || cost === null ? null : sum + cost), 0);
}

function outcomeFields(event: Extract<Event, { type: 'ended' }>): Partial<Span> {
  if (event.kind === 'check') return { result: event.outcome.timedOut ? 'timeout' : `exit ${event.outcome.exitCode}` };
  if (event.kind !== 'launch') return {};
  const { status, model, costMicros, tokens } = event.outcome;
  return {
    result: status,
    cost_micros: costMicros ?? null,
    ...(model && { model }),
    ...(tokens && { input_tokens: tokens.input, output_tokens: tokens.output }),
  };
}
