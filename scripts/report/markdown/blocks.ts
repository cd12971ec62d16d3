import type { BlockContent, Heading, InlineCode, Link, Paragraph, PhrasingContent, Strong, Table } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { terminalText } from '../terminal-text.ts';

/** A string is always text, whoever wrote it. Absent parts are left out. */
export type Inline = string | PhrasingContent | Absent;
export type Blocks = (BlockContent | Absent)[];
type Absent = false | null | undefined;

const MAX_INLINE_LENGTH = 100;
// Code spans and addresses are shown as code: it is inert, and reads better raw than their escaped forms.
const LITERAL = /(?<!`)`([^`]+)`(?!`)|\b(https?:\/\/[^\s`]*[\w/])/;

/** Documents are built as trees and escaped here, so that no text can turn into markup. */
export function serialize(blocks: Blocks): string {
  return toMarkdown(
    { type: 'root', children: present(blocks) },
    { bullet: '-', extensions: [gfmToMarkdown()], resourceLink: true },
  );
}

/** A second-level heading over `body`, or nothing where `body` is empty. */
export function section(title: string, body: Blocks): Blocks {
  return present(body).length === 0 ? [] : [heading(2, title), ...body];
}

export function heading(depth: Heading['depth'], title: string): Heading {
  return { type: 'heading', depth, children: phrasing([title]) };
}

export function paragraph(...parts: Inline[]): Paragraph {
  return { type: 'paragraph', children: phrasing(parts) };
}

/** A bullet list, or nothing where there are no items. */
export function list(items: Blocks[]): BlockContent | null {
  const bodies = items.map(present).filter((body) => body.length > 0);
  if (bodies.length === 0) return null;
  return {
    type: 'list',
    spread: false,
    children: bodies.map((children) => ({ type: 'listItem', spread: false, children })),
  };
}

/** For short words of the controller's own. Commands and output belong in lists, which stay readable raw. */
export function table(rows: string[][]): Table {
  return {
    type: 'table',
    children: rows.map((row) => ({
      type: 'tableRow',
      children: row.map((cell) => ({ type: 'tableCell', children: phrasing([cell]) })),
    })),
  };
}

/** A labelled command or output, exactly as it is: beside its label if short, else in a block below. */
export function verbatim(label: string, text: string): Blocks {
  const value = terminalText(text)
    .replace(/^\s*\n/, '')
    .trimEnd();
  if (value === '') return [];
  if (value.length <= MAX_INLINE_LENGTH && !value.includes('\n')) return [paragraph(`${label}: `, code(value))];
  return [paragraph(`${label}:`), codeBlock(value)];
}

export function codeBlock(text: string, lang?: string): BlockContent {
  return { type: 'code', lang, value: terminalText(text).trimEnd() };
}

export function strong(text: string): Strong {
  return { type: 'strong', children: phrasing([text]) };
}

export function code(text: string): InlineCode {
  return { type: 'inlineCode', value: terminalText(text).replaceAll('\n', ' ') };
}

/** A link to a file in the document's own folder. */
export function sibling(name: string): Link {
  return { type: 'link', url: encodeURIComponent(name), children: phrasing([name]) };
}

function phrasing(parts: Inline[]): PhrasingContent[] {
  return present(parts).flatMap((part, index, all) => {
    if (typeof part !== 'string') return [part];
    const line = terminalText(part).replace(/\s+/g, ' ');
    // A space at the end of a line would be written as a character reference.
    return splitLiterals(index === all.length - 1 ? line.trimEnd() : line);
  });
}

function splitLiterals(text: string): PhrasingContent[] {
  // Each match adds its two groups to the split, so plain text is at every third place.
  return text.split(LITERAL).flatMap((value, index): PhrasingContent[] => {
    if (!value) return [];
    return [index % 3 === 0 ? { type: 'text', value } : code(value)];
  });
}

function present<Part>(parts: (Part | Absent)[]): Part[] {
  return parts.filter((part): part is Part => Boolean(part));
}
