import type { RESULT_WORDS } from '../wording.ts';
import { type Content, html, type Markup } from './markup.ts';

/** `good` is for what the controller established. A pass that rests on less is `weak`. */
export type Tone = 'good' | 'weak' | 'bad' | 'warn' | 'quiet';

export const RESULT_TONES: Record<keyof typeof RESULT_WORDS, Tone> = {
  pass: 'good',
  fail: 'bad',
  blocked: 'warn',
  deferred: 'warn',
  not_run: 'quiet',
};

const ICONS: Record<Tone, string> = {
  good: 'M4.6 8.3l2.3 2.3 4.5-4.9',
  weak: 'M4.6 8.8q1.7-2.8 3.4-.8t3.4-.8',
  bad: 'M5.4 5.4l5.2 5.2M10.6 5.4l-5.2 5.2',
  warn: 'M8 4.5v4M8 11.3v.1',
  quiet: 'M5.2 8h5.6',
};

/** A shape as well as a colour. The words beside it say the same to a screen reader. */
export function icon(tone: Tone): Markup {
  return html`<svg class="icon ${tone}" viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="8"/><path d="${ICONS[tone]}"/></svg>`;
}

export function badge(tone: Tone, text: string): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** Text whose `code spans` are set as code. */
export function prose(text: string): Content {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 0 ? part : html`<code>${part}</code>`));
}

/** A command or its output. It takes focus, so that the keyboard can scroll it. */
export function literal(text: string): Content {
  return text.trim() !== '' && html`<pre tabindex="0">${text.replace(/^\s*\n/, '').trimEnd()}</pre>`;
}

/** Labelled facts. Those without a value are left out. */
export function facts(rows: [label: string, value: Content][]): Markup {
  return html`<dl>${rows.map(([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}

export interface Row {
  tone: Tone;
  title: Content;
  subtitle: Content;
  badges: Content;
  body: Content;
  isOpen: boolean;
  /** Of its body, since a browser unfolds a row only for a link to something inside it. */
  id?: string;
}

/** One line of a list, which unfolds. */
export function row({ tone, title, subtitle, badges, body, isOpen, id }: Row): Markup {
  return html`<details class="row"${isOpen && html` open`}>
    <summary>${icon(tone)}<span class="what"><b>${title}</b><small>${subtitle}</small></span><span class="badges">${badges}</span></summary>
    <div class="body"${id && html` id="${id}" tabindex="-1"`}>${body}</div>
  </details>`;
}

/** Nothing where there is nothing to hold. */
export function card(items: Content[]): Markup | null {
  return items.some(Boolean) ? html`<div class="card">${items}</div>` : null;
}
