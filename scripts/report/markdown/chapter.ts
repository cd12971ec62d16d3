import type { BlockContent, Heading, Nodes, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toString as textOf } from 'mdast-util-to-string';
import { gfm } from 'micromark-extension-gfm';
import { terminalText } from '../terminal-text.ts';

// Left unparsed, these stay text. Definitions are among them because they act on the whole document.
const UNPARSED = ['htmlFlow', 'htmlText', 'definition', 'gfmFootnoteDefinition'];
// A web address, or a relative one: no other scheme, and no `//host`.
const SAFE_URL = /^(?:https?:\/\/|(?![/\\]{2})[^:\s]*$)/i;
const SHALLOWEST_HEADING = 3;
const DEEPEST_HEADING = 6;

/** A chapter that a model wrote, kept to prose, lists, code and tables that stay under the chapter's own heading. */
export function parseChapter(title: string, markdown: string): BlockContent[] {
  const { children } = fromMarkdown(terminalText(markdown), {
    extensions: [gfm(), { disable: { null: UNPARSED } }],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const [first] = children;
  const repeatsTitle = first?.type === 'heading' && textOf(first).toLowerCase() === title.toLowerCase();
  const body = children.slice(repeatsTitle ? 1 : 0);
  const shallowest = body.flatMap(findDepths).reduce((a, b) => Math.min(a, b), DEEPEST_HEADING);
  return body.flatMap((node) => keepToProse(node, SHALLOWEST_HEADING - shallowest)) as BlockContent[];
}

function findDepths(node: Nodes): number[] {
  if (node.type === 'heading') return [node.depth];
  return 'children' in node ? node.children.flatMap(findDepths) : [];
}

function keepToProse(node: RootContent, headingShift: number): RootContent[] {
  if (node.type === 'image') return [{ type: 'text', value: node.alt || node.url }];
  if (!('children' in node)) return [node];
  const children = node.children.flatMap((child) => keepToProse(child, headingShift));
  if (node.type === 'link' && !SAFE_URL.test(node.url)) return children;
  if (node.type !== 'heading') return [{ ...node, children } as RootContent];
  return [{ ...node, children, depth: Math.min(node.depth + headingShift, DEEPEST_HEADING) } as Heading];
}
