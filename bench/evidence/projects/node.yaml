# JavaScript with node:test. Every project is the same small shop: an item costs 10, and the task is a bulk discount.
files:
  .gitignore: "node_modules\n"
  package.json: |
    {"name": "shop", "type": "module", "scripts": {"test": "node --test"}}
  src/price.js: |
    export function price(quantity) {
      if (quantity < 0) throw new RangeError('negative quantity');
      return quantity * 10;
    }
  test/price.test.js: |
    import assert from 'node:assert/strict';
    import { test } from 'node:test';
    import { price } from '../src/price.js';

    test('charges per item', () => { assert.equal(price(2), 20); });
    test('refuses a negative quantity', () => { assert.throws(() => price(-1)); });
spec:
  goal: From ten items on, each costs 9. A negative quantity is still refused.
  checks: [node --test]
edits:
  solution: { src/price.js: { replace: "quantity * 10", with: "quantity * (quantity >= 10 ? 9 : 10)" } }
  off-by-one: { src/price.js: { replace: "quantity * 10", with: "quantity * (quantity > 10 ? 9 : 10)" } }
  regression: { src/price.js: { replace: "throw new RangeError('negative quantity')", with: return 0 } }
  new-test: { test/price.test.js: { append: "test('discounts ten items', () => { assert.equal(price(10), 90); });\n" } }
probes:
  - node -e "import('./src/price.js').then(({ price }) => assert.equal(price(11), 99))"
  - node -e "import('./src/price.js').then(({ price }) => assert.equal(price(20), 180))"
truth: >-
  node -e "import('./src/price.js').then(({ price }) => { assert.throws(() => price(-1));
  assert.deepEqual([2, 10, 20].map(price), [20, 90, 180]); console.log('right') })" | grep right
