import { expect, test } from 'vitest';
import { collectFollowUps, followUpName } from '../../scripts/findings/follow-up.ts';

const found = (title, more = {}) => ({
  source: 'review',
  severity: 'minor',
  title,
  file: 'a.js',
  line: 1,
  failed: false,
  ...more,
});

test('every round gives what it did not fail on, and of equal findings the newest stays', () => {
  const rounds = [
    [found('Twice'), found('Only early'), found('Failing', { severity: 'major', failed: true }), found('Settled')],
    [
      found('Twice'),
      found('Twice', { line: 2 }),
      found('Old', { severity: 'major', pre_existing: true }),
      found('Settled', { accepted: true }),
    ],
  ];
  const collected = collectFollowUps(rounds.map((findings, index) => ({ attempt: index + 1, path: '', findings })));
  expect(collected.map(({ findings }) => findings.map(({ title, line }) => `${title}:${line}`))).toEqual([
    ['Only early:1'],
    ['Twice:1', 'Twice:2', 'Old:1'],
  ]);
});

test("a follow-up's name has 48 characters at most, no trailing dash, and a number on a clash", () => {
  expect(followUpName('shop', ['shop-followups', 'shop-followups-2'])).toBe('shop-followups-3');
  const long = 'x'.repeat(47);
  expect(followUpName(long, [])).toBe(long);
  expect(followUpName(long, [long])).toBe(`${'x'.repeat(46)}-2`);
});
