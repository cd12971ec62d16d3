import { expect, test } from 'vitest';
import { renderFollowUp } from '../../scripts/report/follow-up-document.ts';
import { isFollowUp } from '../../scripts/spec/follow-up.ts';
import { parseContract } from '../../scripts/spec/parse.ts';
import { spec } from '../fixtures/loop.ts';

test.each([
  ['a label inside a code span', '- AC-1: It prints `Check: done` last.\n  Check: `sh add.sh`'],
  [
    'an exit code and texts',
    '- AC-1: It refuses.\n  Check: `sh add.sh`\n  Expect: exit 2, output contains `a  *b*`, "c`d"',
  ],
  ['an output of two lines', '- AC-1: It lists.\n  Check: `sh add.sh`\n  Expect:\n  ```text\n  one\n  two\n  ```'],
  ['code of several lines', '- AC-1: It prints this.\n  ```text\n  Check: `x`\n  ```\n  Check: `sh add.sh`'],
  ['a label that opens a line of its code', '- AC-1: It prints ``a. Expect: `b` `` last.\n  Check: `sh add.sh`'],
  ['several commands', '- AC-1: See https://example.com/a for <b>.\n  Check: `a && b`\n  Check: `c`'],
])('a follow-up inherits a criterion with %s as it was', (_, criterion) => {
  const contract = parseContract(spec(criterion, '- Protected: `src/**`'), 'shop/cart/IA.md');
  const followUp = parseContract(renderFollowUp('shop', [{ name: 'cart', contract, reviews: [] }]), 'IA.md');
  const checksOf = ({ criteria, scope }) => [criteria.map(({ command, expect }) => [command, expect]), scope.protected];
  expect(checksOf(followUp)).toEqual(checksOf(contract));
  expect(isFollowUp(followUp)).toBe(true);
});
