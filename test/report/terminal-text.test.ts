import { expect, test } from 'vitest';
import { terminalText } from '../../scripts/report/terminal-text.ts';

test.each([
  ['colour', '\x1b[31mred\x1b[0m', 'red'],
  ['cursor movement', 'fail\x1b[2K\x1b[1Apass', 'failpass'],
  ['a hyperlink', '\x1b]8;;https://example.com\x07text\x1b]8;;\x07', 'text'],
  ['an eight-bit sequence', '\x9b31mred', 'red'],
  ['carriage returns, backspaces and bells', 'a\rb\bc\x07\r\n', 'abc\n'],
  ['a direction override', 'a\u202eb', 'ab'],
  ['a sequence that is cut short', 'a\x1b', 'a'],
])('removes %s', (_, text, expected) => {
  expect(terminalText(text)).toBe(expected);
});

test('leaves no escape when removing one sequence would form another', () => {
  expect(terminalText('\x1b\x1b[0m[31mred')).not.toContain('\x1b');
});

test('keeps newlines, tabs and text in any script', () => {
  const text = 'a\tb\n연료 합계 👩‍💻 שלום';
  expect(terminalText(text)).toBe(text);
});
