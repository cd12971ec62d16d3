import { isDeepStrictEqual } from 'node:util';
import type { Contract, Criterion } from '../../workflow/contract.ts';
import type { Program } from '../../workflow/program.ts';

/**
 * The whole's contract with its pieces' checks, since a later piece can break an earlier one. What a piece was allowed
 * to change in the tests is not asked about again.
 */
export function closingContract(whole: Contract, { pieces }: Program): Contract {
  const criteria = [...whole.criteria];
  const testsThatMayChange = [...whole.scope.testsThatMayChange];
  for (const { name, contract } of pieces) {
    testsThatMayChange.push(...(contract?.scope.testsThatMayChange ?? []));
    for (const criterion of contract?.criteria ?? []) {
      if (criterion.command === null || criteria.some((each) => isSameCheck(each, criterion))) continue;
      criteria.push({ ...criterion, id: `${name}/${criterion.id}`, batch: null, assertion: null, manual: null });
    }
  }
  return { ...whole, criteria, scope: { ...whole.scope, testsThatMayChange } };
}

function isSameCheck(a: Criterion, b: Criterion): boolean {
  return a.command === b.command && isDeepStrictEqual(a.expect, b.expect);
}
