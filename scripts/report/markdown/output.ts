import type { RESULT_WORDS } from '../wording.ts';
import { type Blocks, verbatim } from './blocks.ts';

const MAX_PASSING_LINES = 10;

/** A command's output. Of a pass, only the end is shown, where test runners put their totals. */
export function showOutput(result: keyof typeof RESULT_WORDS, output: string): Blocks {
  const lines = output.trimEnd().split('\n');
  if (result !== 'pass' || lines.length <= MAX_PASSING_LINES) return verbatim('Evidence', output);
  return verbatim(`Evidence, last ${MAX_PASSING_LINES} lines`, lines.slice(-MAX_PASSING_LINES).join('\n'));
}
