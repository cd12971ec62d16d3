import { judgeCheck } from '../findings/judge-check.ts';
import { countOf } from '../wording.ts';
import { decide } from '../workflow/decide.ts';
import { type Event, startOf } from '../workflow/events.ts';
import type { Step } from '../workflow/steps.ts';

/** What the last of these events adds to the story of the run. */
export function progressLines(events: Event[]): string[] {
  const event = events.at(-1);
  if (event?.type === 'began' && event.kind === 'launch')
    return [`  ${event.label} started${event.model ? ` (${event.model})` : ''}`];
  if (event?.type !== 'ended') return [];
  const [before, after] = [decide(events.slice(0, -1)), decide(events)];
  const lines = describeStep(
    event,
    events,
    before.steps.find(({ key }) => key === event.key),
  );

  for (const [index, { iteration, findings, verdict, gate }] of after.run.iterations.entries()) {
    const earlier = before.run.iterations[index];
    if (!earlier) lines.push(`Iteration ${iteration}`);
    if (verdict !== 'unfinished' && verdict !== earlier?.verdict) lines.push(`  verdict: ${verdict}`);
    if (gate && gate.path !== earlier?.gate?.path)
      lines.push(`  gate: ${gate.gate}, after the controller replayed ${countOf(gate.probes.length, 'probe')}`);
    const found = findings.filter(({ slug }) => !earlier?.findings.some((each) => each.slug === slug));
    lines.push(
      ...found.map(({ failed, source, title }) => `    ${failed ? 'Failed' : 'Warning'} (${source}): ${title}`),
    );
  }
  return lines;
}

function describeStep(event: Extract<Event, { type: 'ended' }>, events: Event[], step: Step | undefined): string[] {
  if (event.kind === 'inspect') return event.outcome.notes.map((note) => `  note: ${note}`);
  if (event.kind === 'check') {
    const criteria = startOf(events).contract.criteria.filter(({ command }) => command === event.outcome.command);
    return criteria.map((criterion) => {
      const fault = judgeCheck(criterion, event.outcome);
      return `  controller ran ${criterion.id}: ${fault ? `red. ${fault}` : 'green'}`;
    });
  }
  if (event.kind !== 'accept' || step?.kind !== 'accept') return [];
  const { role } = step.input.call;
  if (!event.outcome.valid) return [`  ${role}'s reply was refused: ${event.outcome.error}`];
  const { result } = event.outcome;
  if (!('status' in result)) return [];
  const passed = result.checks.filter((check) => check.result === 'pass').length;
  return [`  ${role} claims: ${result.status}, ${passed} of ${countOf(result.checks.length, 'check')} passing`];
}
