import { expect, test } from 'vitest';
import { classify } from '../../scripts/findings/finding.ts';

test.each([
  [['major', 'minor'], false],
  [['minor', 'major'], false],
  [['minor', 'minor'], true],
])('with acceptances at %j, whether a major finding blocks is %s', (levels, failed) => {
  const ledger = { findings: levels.map((severity) => ({ slug: 'a-sh-overflow', status: 'accepted', severity })) };
  const draft = { source: 'review', severity: 'major', title: 'Overflow', file: 'a.sh' };
  expect(classify([draft], 'major', ledger)).toMatchObject([{ failed }]);
});
