import type { Nodes } from 'mdast';

const WORD_JOINER = '\u2060';
const CLOSING_KEYWORD =
  /(close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[\s:*_`\\[(<]+(?:[\w./\\-]*#\d|GH-\d|https?\\?:\S+\/(?:issues|pull)\/\d))/gi;

/** Keeps a model's prose from acting on GitHub. Code mentions nobody, and stays fit to be copied. */
export function defuse(node: Nodes): void {
  if (node.type === 'text') node.value = keepIssuesOpen(withoutMentions(node.value));
  if ('children' in node) node.children.forEach(defuse);
}

export function withoutMentions(text: string): string {
  return text.replace(/@(?=\w)/g, `@${WORD_JOINER}`);
}

/** "Fixes #1" closes that issue on a merge, and "Fixes issue #1" only links to it. */
export function keepIssuesOpen(text: string): string {
  return text.replace(CLOSING_KEYWORD, '$1 issue');
}
