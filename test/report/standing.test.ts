import { expect, test } from 'vitest';
import { findStanding } from '../../scripts/report/standing.ts';
import { finding, iteration, warning } from './runs.ts';

test('in a record of format 1, a finding is resolved by the first finished iteration that lacks it', () => {
  const standing = findStanding([iteration(1, [finding()]), iteration(2, [], { verdict: 'void' }), iteration(3, [])]);
  expect(standing).toMatchObject({ failed: [], closed: [{ finding: finding(), goneIn: 3 }] });
});

test.each(['void', 'unfinished'] as const)('a %s iteration resolves nothing', (verdict) => {
  const standing = findStanding([iteration(1, [finding()]), iteration(2, [], { verdict })]);
  expect(standing).toMatchObject({ failed: [finding()], closed: [] });
});

test('a finding that came back stands as it was last seen', () => {
  const back = finding({ recurred: true, line: 40 });
  const standing = findStanding([iteration(1, [finding()]), iteration(2, []), iteration(3, [back])]);
  expect(standing).toMatchObject({ failed: [back], closed: [] });
});

test('what remains is split into failed, warnings and accepted, worst first', () => {
  const critical = finding({ slug: 'leak', severity: 'critical' });
  const accepted = warning({ slug: 'known', accepted: true });
  expect(findStanding([iteration(1, [warning(), finding(), accepted, critical])])).toEqual({
    failed: [critical, finding()],
    warnings: [warning()],
    accepted: [accepted],
    closed: [],
    unchecked: [],
  });
});
