import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

/** Every node of a document as a GFM reader parses it, in order. */
export function nodesOf(markdown: string): Nodes[] {
  return flatten(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
}

export function titlesOf(markdown: string): string[] {
  return [...markdown.matchAll(/^## (.*)$/gm)].map((match) => match[1] ?? '');
}

export function sectionOf(markdown: string, title: string): string {
  return markdown.split(/^## /m).find((part) => part.startsWith(`${title}\n`)) ?? '';
}

export function openingOf(markdown: string): string {
  return markdown.split(/^## /m)[0] ?? '';
}

function flatten(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(flatten) : [])];
}
