import { stripVTControlCharacters } from 'node:util';

// Direction overrides count as controls: they make a line read differently from what it says.
const CONTROLS = /[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot move the cursor, recolour or retitle a terminal. Newlines and tabs stay. */
export function terminalText(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROLS, '');
}

/** Text that also cannot start a command in a CI log: GitHub obeys `::` at the start of a line, and `##[` anywhere. */
export function logText(text: string): string {
  return terminalText(text).replace(/^[^\S\n]*:(?=:)|##(?=\[)/gm, '$&\u200b');
}

/** For code under review, where dropping a control character would hide it from the reader. */
export function spellControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Breaks prose between words, and starts each further line with `indent`. A `code span` stays whole, to be copied. */
export function wrap(text: string, width: number, indent = ''): string {
  const lines = [''];
  for (const [word] of text.matchAll(/\s*(?:`[^`]*`|\S)+/g)) {
    const line = lines.pop() ?? '';
    if (line === '' || stripVTControlCharacters(line + word).length <= width) lines.push(line + word);
    else lines.push(line, indent + word.trimStart());
  }
  return lines.join('\n');
}
