import type { Code, Html, Nodes, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { Fault } from './fault.ts';
import type { Parts } from './front-matter.ts';
import { checkLimits, MAX_NESTING, tooDeep } from './limits.ts';
import { joinPhrases, lineOf, type Phrase, readPhrases, sourceOf } from './phrase.ts';

/** The level of a label such as `**Goal:**` that stands in for a heading: below every real one. */
export const LABEL_LEVEL = 7;

/** `depth` counts the lists around a block. */
export type Block = { line: number; depth: number } & (
  | { type: 'heading'; level: number; title: Phrase }
  | { type: 'text'; opensItem: boolean; isCheckbox?: boolean; phrases: Phrase[] }
  | { type: 'code'; language: string; value: string }
  | { type: 'table'; rows: Row[]; markdown: string }
);

export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;

export interface Row {
  line: number;
  cells: Phrase[][];
}

const LINE_OPENING = /^[ \u00a0]*(?:(?:[-*+•◦]|#+|\d+\.)[ \t\u00a0])?/gm;

/** The body as a flat run of blocks, numbered by the lines of the file. HTML comments are left out. */
export function readBlocks({ body, bodyLine }: Parts): Block[] {
  const source = '\n'.repeat(bodyLine - 1) + body.replace(LINE_OPENING, asMarkdown);
  checkLimits(source);
  const root = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  return flatten(root, source, 0);
}

// Text pasted from a word processor or a web page has typed bullets and no-break spaces.
function asMarkdown(opening: string): string {
  return opening.replace(/[•◦]/, '-').replaceAll('\u00a0', ' ');
}

function flatten(node: Nodes, source: string, depth: number): Block[] {
  const line = lineOf(node);
  if (depth > MAX_NESTING) throw tooDeep(line);
  switch (node.type) {
    case 'heading':
      return [{ type: 'heading', line, depth, level: node.depth, title: joinPhrases(readPhrases(node, source), line) }];
    case 'paragraph': {
      const phrases = readPhrases(node, source);
      return phrases.length === 0 ? [] : [{ type: 'text', line, depth, opensItem: false, phrases }];
    }
    case 'definition': {
      // `[AC-1]: word` is a criterion that happens to have the form of a link definition.
      const text = sourceOf(node, source);
      if (!/^\[[A-Z]+-?\d+\]/.test(text)) return [];
      return [{ type: 'text', line, depth, opensItem: false, phrases: [{ line, text, prose: text }] }];
    }
    case 'code':
      return [readCode(node, source, depth)];
    case 'table':
      return [{ type: 'table', line, depth, rows: readRows(node, source), markdown: sourceOf(node, source) }];
    case 'html':
      return readHtml(node, depth);
    case 'listItem':
      return node.children
        .flatMap((child) => flatten(child, source, depth + 1))
        .map((block, index) =>
          index === 0 && block.type === 'text'
            ? { ...block, opensItem: true, isCheckbox: typeof node.checked === 'boolean' }
            : block,
        );
    default:
      return 'children' in node ? node.children.flatMap((child) => flatten(child, source, depth)) : [];
  }
}

function readCode(node: Code, source: string, depth: number): Block {
  const written = sourceOf(node, source).trimEnd();
  const fence = /^(`{3,}|~{3,})/.exec(written)?.[0];
  if (fence && !(written.includes('\n') && written.endsWith(fence))) {
    throw new Fault(lineOf(node), `this fence is never closed. End it with ${fence}, and indent its lines alike.`);
  }
  return { type: 'code', line: lineOf(node), depth, language: node.lang?.toLowerCase() ?? '', value: node.value };
}

function readRows(table: Table, source: string): Row[] {
  const width = table.children[0]?.children.length ?? 0;
  return table.children.map((row) => {
    const cells = row.children.map((cell) => readPhrases(cell, source));
    if (cells.slice(width).flat().length === 0) return { line: lineOf(row), cells };
    throw new Fault(lineOf(row), 'this row has more cells than the header. Write a `|` inside a cell as `\\|`.');
  });
}

// Markdown lets an HTML block swallow the lines that touch it, and an open comment swallow the rest of the file.
function readHtml(node: Html, depth: number): Block[] {
  const visible = node.value.replace(/<!--[\s\S]*?(-->|$)/g, (comment, end) => {
    if (!end) throw new Fault(lineOf(node), 'this HTML comment is never closed. End it with `-->`.');
    return comment.replace(/[^\n]/g, '');
  });
  return visible.split('\n').flatMap((written, index): Block[] => {
    const line = lineOf(node) + index;
    const text = written.replace(/<summary>.*<\/summary>|<[^<>]*>/g, '').trim();
    if (/^(#+|[-*+]|\d+[.)])\s|\b(check|expect|assert|manual|protected|allowed)\W{0,2}:/i.test(text)) {
      throw new Fault(line, 'Markdown takes this line for part of the HTML before it. Put a blank line between them.');
    }
    const phrases = [{ line, text, prose: text.replaceAll('`', "'") }];
    return text === '' ? [] : [{ type: 'text', line, depth, opensItem: false, phrases }];
  });
}

export function phrasesOf(block: Block): Phrase[] {
  if (block.type === 'heading') return [block.title];
  if (block.type === 'table') return block.rows.flatMap(({ cells }) => cells.flat());
  return block.type === 'text' ? block.phrases : [];
}
