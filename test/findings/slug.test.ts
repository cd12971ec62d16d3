import { expect, test } from 'vitest';
import { slugOf } from '../../scripts/findings/naming.ts';

test('a slug survives case, spacing and punctuation', () => {
  expect(slugOf('src/a.js', 'Empty  list throws.')).toBe('src-a-js-empty-list-throws');
  expect(slugOf('src/a.js', 'empty list THROWS')).toBe('src-a-js-empty-list-throws');
});

test('titles in other scripts, without letters, or alike for a long time stay distinct', () => {
  const long = 'the same opening words '.repeat(9);
  const titles = [
    '空のリストで例外',
    '合計が違う',
    'Пустой список',
    '???',
    '!!!',
    'Fails when a < 0',
    'Fails when a > 0',
    `${long}one`,
    `${long}two`,
  ];
  expect(new Set(titles.map((title) => slugOf('a.js', title))).size).toBe(titles.length);
});
