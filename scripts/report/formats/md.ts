import { serialize } from '../markdown/blocks.ts';
import { describeView } from '../markdown/sections.ts';
import { logText } from '../terminal-text.ts';
import type { View } from '../view.ts';

/** REVIEW.md without its links to neighbouring files, so that it reads the same wherever it is pasted. */
export function render(view: View): string {
  return logText(serialize(describeView(view)));
}
