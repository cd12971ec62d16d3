import { showChange } from '../html/change.ts';
import { showCriteria, showProbes } from '../html/evidence.ts';
import { showApprovalRequests, showFindings } from '../html/findings.ts';
import { html } from '../html/markup.ts';
import { showOutcome } from '../html/outcome.ts';
import { prose } from '../html/parts.ts';
import { showIterations, showRecord } from '../html/record.ts';
import { STYLE } from '../html/style.ts';
import { showTimeline } from '../html/timeline.ts';
import type { View } from '../view.ts';

const SECTIONS = {
  Findings: showFindings,
  Matters: showApprovalRequests,
  Criteria: showCriteria,
  Probes: showProbes,
  Timeline: showTimeline,
  Change: showChange,
  Iterations: showIterations,
  Record: showRecord,
};

/** One page with no script, whose policy also forbids it to load anything. */
export function render(view: View): string {
  const { title, name, spec, goal, headline, timeline } = view;
  const sections = Object.entries(SECTIONS).flatMap(([heading, show]) => {
    const body = show(view);
    return body ? [{ id: heading.toLowerCase(), heading, body }] : [];
  });
  const started = timeline[0]?.started_at;
  const about = [name, spec, started && `${new Date(started).toISOString().slice(0, 16).replace('T', ' ')} UTC`];
  return html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${headline} · ${title}</title>
    <style>${STYLE}</style>
    <header>
      <p class="about"><b>Veriloop</b>${about.filter(Boolean).join(' · ')}</p>
      <h1>${prose(title)}</h1>
      ${goal && html`<p class="goal">${prose(goal)}</p>`}
    </header>
    <main>
      ${showOutcome(view)}
      <nav aria-label="Sections">${sections.map(({ id, heading }) => html`<a href="#${id}">${heading}</a>`)}</nav>
      ${sections.map(({ id, heading, body }) => html`<section id="${id}"><h2>${heading}</h2>${body}</section>`)}
    </main>
    </html>
  `.source;
}
