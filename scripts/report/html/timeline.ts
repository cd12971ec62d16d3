import type { Span } from '../../schema/types.ts';
import type { View } from '../view.ts';
import { formatCost, formatDuration } from '../wording.ts';
import { html, type Markup } from './markup.ts';

interface Extent {
  start: number;
  length: number;
}

/** Each agent call and piece of controller work, as a bar on the run's clock. */
export function showTimeline({ timeline }: View): Markup | null {
  if (timeline.length === 0) return null;
  const whole = extentOf(timeline);
  return html`<div class="card"><p class="legend"><i class="agent"></i>Agent<i class="controller"></i>Controller</p><table class="timeline">
    <thead><tr><th>Step</th><th class="lane">When</th><th>Time</th><th>Cost</th></tr></thead>
    <tbody>${timeline.map((span) => showSpan(span, whole))}</tbody>
  </table></div>`;
}

export function extentOf(spans: Span[]): Extent {
  const start = Math.min(...spans.map(({ started_at }) => Date.parse(started_at)));
  const end = Math.max(...spans.map(({ started_at, ended_at }) => Date.parse(ended_at ?? started_at)));
  return { start, length: end - start };
}

function showSpan(span: Span, whole: Extent): Markup {
  const { label, by, model, result, ended_at, cost_micros = null } = span;
  const { start, length } = extentOf([span]);
  const share = (milliseconds: number): string => ((100 * milliseconds) / (whole.length || 1)).toFixed(2);
  const note = [model, result !== 'completed' && result].filter(Boolean).join(' · ');
  const took = length < 1000 ? '<1s' : formatDuration(length);
  return html`<tr>
    <td><div class="step"><span title="${label}">${label}</span><small>${note}</small></div></td>
    <td class="lane"><i class="${by}" style="margin-left:${share(start - whole.start)}%;width:${share(length)}%"></i></td>
    <td>${ended_at ? took : 'cut off'}</td>
    <td>${by === 'agent' && formatCost(cost_micros)}</td>
  </tr>`;
}
