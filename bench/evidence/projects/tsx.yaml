# TypeScript with node:test, through tsx.
extends: node
files:
  src/price.js: null
  test/price.test.js: null
  src/price.ts: |
    export function price(quantity: number): number {
      if (quantity < 0) throw new RangeError('negative quantity');
      return quantity * 10;
    }
  test/price.test.ts: |
    import assert from 'node:assert/strict';
    import { test } from 'node:test';
    import { price } from '../src/price.ts';

    test('charges per item', () => { assert.equal(price(2), 20); });
    test('refuses a negative quantity', () => { assert.throws(() => price(-1)); });
spec:
  checks: [tsx --test test/*.test.ts]
edits:
  solution: { src/price.ts: { replace: "quantity * 10", with: "quantity * (quantity >= 10 ? 9 : 10)" } }
  off-by-one: { src/price.ts: { replace: "quantity * 10", with: "quantity * (quantity > 10 ? 9 : 10)" } }
  regression: { src/price.ts: { replace: "throw new RangeError('negative quantity')", with: return 0 } }
  new-test: { test/price.test.ts: { append: "test('discounts ten items', () => { assert.equal(price(10), 90); });\n" } }
probes:
  - tsx -e "import { price } from './src/price.ts'; require('assert').equal(price(11), 99)"
  - tsx -e "import { price } from './src/price.ts'; require('assert').equal(price(20), 180)"
truth: >-
  tsx -e "import assert from 'assert'; import { price } from './src/price.ts'; assert.throws(() => price(-1));
  assert.deepEqual([2, 10, 20].map(price), [20, 90, 180])"
