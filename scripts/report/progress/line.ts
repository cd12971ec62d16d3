import { clip } from '../../wording.ts';
import { logText, wrap } from '../terminal-text.ts';

/** One line of progress. `aside` is shown faintly after `text`. */
export interface Line {
  tone: keyof typeof TONES;
  text: string;
  aside?: string;
}

// A claim gets no colour, since only a fact earns a tick or a cross.
const TONES = {
  heading: { mark: '', style: 1 },
  plain: { mark: '', style: 0 },
  claim: { mark: '  › ', style: 0 },
  good: { mark: '  ✓ ', style: 32 },
  bad: { mark: '  ✗ ', style: 31 },
  warning: { mark: '  ! ', style: 33 },
  note: { mark: '  · ', style: 0 },
  detail: { mark: '      ', style: 0 },
  busy: { mark: '  ', style: 36 },
};
const FAINT = 2;

export const BLANK: Line = { tone: 'plain', text: '' };

/** Whatever the text holds, the result is one line, of at most `width` characters. */
export function formatLine({ tone, text, aside = '' }: Line, hasColour: boolean, width = Infinity): string {
  const { mark, style } = TONES[tone];
  const main = clip(mark + flatten(text), width);
  const rest = aside === '' ? '' : clip(`  ${flatten(aside)}`, width - [...main].length);
  const paint = (code: number, part: string): string =>
    hasColour && code !== 0 && part !== '' ? `\x1b[${code}m${part}\x1b[0m` : part;
  return paint(style, main) + paint(FAINT, rest);
}

/** A line that stays on a terminal, broken between words, with each further part under its text. */
export function wrapLine(line: Line, hasColour: boolean, width: number): string {
  const indent = ' '.repeat(TONES[line.tone].mark.length || 2);
  return wrap(formatLine(line, hasColour), width, indent);
}

function flatten(text: string): string {
  return logText(text).replace(/\s+/g, ' ').trim();
}
