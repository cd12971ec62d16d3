import type { Nodes } from 'mdast';
import { ticksAround } from './backticks.ts';

/** A run of inline Markdown that still knows which parts of it are code. */
export interface Phrase {
  line: number;
  text: string;
  /** `text` with every code span blanked out by backticks, so that a pattern sees only prose, at the same offsets. */
  prose: string;
}

/** The lines of a paragraph, heading or table cell, without HTML comments. */
export function readPhrases(parent: Nodes, source: string): Phrase[] {
  let current: Phrase = { line: lineOf(parent), text: '', prose: '' };
  const phrases = [current];
  const write = (text: string, prose: string = text.replaceAll('`', "'")): void => {
    current.text += text;
    current.prose += prose;
  };
  const breakLine = (line: number): void => {
    // `&#10;` breaks a line of text but not of the file.
    current = { line: Math.min(line, parent.position?.end.line ?? line), text: '', prose: '' };
    phrases.push(current);
  };
  const visit = (node: Nodes): void => {
    if (node.type === 'inlineCode') {
      const { text, prose } = codePhrase(lineOf(node), node.value.replace(/\n[ \t]*/g, ' '));
      write(text, prose);
    } else if (node.type === 'break') {
      breakLine(lineOf(node) + 1);
    } else if (node.type === 'html' && /^<br\s*\/?>$/i.test(node.value)) {
      breakLine(lineOf(node));
    } else if ('children' in node) {
      const [open, close] = delimitersOf(node, source);
      write(open);
      node.children.forEach(visit);
      write(close);
    } else if (node.type !== 'html' || !node.value.startsWith('<!--')) {
      const text = 'value' in node ? node.value : sourceOf(node, source);
      for (const [index, part] of text.split('\n').entries()) {
        if (index > 0) breakLine(node.position ? lineOf(node) + index : current.line + 1);
        write(part.replaceAll('\u00a0', ' '));
      }
    }
  };
  visit(parent);
  return phrases.map((phrase) => slicePhrase(phrase, 0)).filter(({ text }) => text !== '');
}

// Emphasis marks are kept, because in `src/**, lib/**` and `__tests__` they are not emphasis at all.
function delimitersOf(node: Nodes, source: string): [string, string] {
  if (node.type === 'link' && sourceOf(node, source).startsWith('[')) return ['[', `](${node.url})`];
  if (node.type === 'linkReference') return ['[', ']'];
  if (node.type !== 'emphasis' && node.type !== 'strong' && node.type !== 'delete') return ['', ''];
  const mark = sourceOf(node, source).slice(0, node.type === 'emphasis' ? 1 : 2);
  return node.type === 'delete' && mark !== '~~' ? ['~', '~'] : [mark, mark];
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

export function sourceOf({ position }: Nodes, source: string): string {
  return position ? source.slice(position.start.offset, position.end.offset) : '';
}

/** A part of a phrase, trimmed. */
export function slicePhrase({ line, text, prose }: Phrase, start: number, end?: number): Phrase {
  const part = text.slice(start, end);
  const from = start + part.length - part.trimStart().length;
  const to = from + part.trim().length;
  return { line, text: text.slice(from, to), prose: prose.slice(from, to) };
}

export function joinPhrases(phrases: Phrase[], line: number = phrases[0]?.line ?? 1): Phrase {
  const filled = phrases.filter(({ text }) => text !== '');
  return { line, text: filled.map(({ text }) => text).join(' '), prose: filled.map(({ prose }) => prose).join(' ') };
}

export function codePhrase(line: number, code: string): Phrase {
  const ticks = ticksAround(code, 1);
  const text = ticks.length === 1 ? `\`${code}\`` : `${ticks} ${code} ${ticks}`;
  return { line, text, prose: '`'.repeat(text.length) };
}

export function codeSpansOf({ text, prose }: Phrase): string[] {
  return [...prose.matchAll(/`+/g)].map(({ 0: span, index }) => unquote(text.slice(index, index + span.length)));
}

/** What stands between the backticks of a code span, or between quotation marks. */
export function unquote(span: string): string {
  return /^(`{2,}) (.*) \1$/s.exec(span)?.[2] ?? span.slice(1, -1);
}
