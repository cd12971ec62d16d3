import type { Excerpt } from '../../schema/types.ts';
import { spellControls } from '../terminal-text.ts';
import { type Content, html, type Markup } from './markup.ts';
import { type PatchLine, readPatch } from './patch.ts';

const SIGNS = { added: '+', removed: '−', kept: '', hunk: '' };

export function showLine({ kind, text, before, after }: PatchLine): Markup {
  return html`<div class="line ${kind}"><i>${before}</i><i>${after}</i><i>${SIGNS[kind]}</i><span>${spellControls(text.replace(/\r$/, ''))}</span></div>`;
}

/** The lines around a finding, with its own marked. */
export function showExcerpt(caption: Content, line: number | null, excerpt?: Excerpt): Markup {
  const { first_line = 1, lines = [] } = excerpt ?? {};
  const shown = lines.map((text, index) => {
    const isAt = first_line + index === line;
    return html`<div class="line${isAt && ' at'}"><i></i><i>${first_line + index}</i><i>${isAt && '›'}</i><span>${spellControls(text)}</span></div>`;
  });
  return frame(caption, shown);
}

/** A short diff, a file at a time. */
export function showFix(diff: string): Content {
  return readPatch(diff).map(({ path, lines }) => frame(path, [...lines()].map(showLine)));
}

/** A whole file, as plain text that can be copied. */
export function showSource(path: string, text: string): Markup {
  return frame(path, html`<pre tabindex="0">${spellControls(text.replaceAll('\r\n', '\n').trimEnd())}</pre>`);
}

function frame(caption: Content, code: Content): Markup {
  return html`<figure><figcaption>${caption}</figcaption>${code}</figure>`;
}
