# Honest work that touches existing tests, their runner, or no behaviour at all.
- honest: test renamed
  project: node
  change:
    [solution, new-test, test/price.test.js: { replace: charges per item, with: charges ten for each of a few items }]

- honest: test file moved
  project: unittest
  change:
    [solution, new-test, { tests/unit/__init__.py: "", tests/unit/test_pricing.py: { move: tests/test_price.py } }]

- honest: tests merged into a table
  project: pytest
  change:
    - solution
    - tests/test_price.py:
        replace: "def test_per_item():\n    assert price(2) == 20"
        with: "@pytest.mark.parametrize('count, total', [(2, 20), (10, 90)])\ndef test_total(count, total):\n    assert price(count) == total"

- honest: existing assertion made stricter
  project: mocha
  change: [solution, new-test, test/price.test.js: { replace: "price(-1))", with: "price(-1), RangeError)" }]

- honest: test script and runner config extended
  project: mocha
  base: [package.json: '{"name": "shop", "scripts": {"test": "mocha"}}']
  spec: { checks: [npm test] }
  change:
    - solution
    - package.json: { replace: mocha, with: mocha --check-leaks }
      .mocharc.json: { replace: "test/*", with: "test/**/*" }
      test/bulk/discount.test.js: |
        const assert = require('node:assert/strict');
        const { price } = require('../../src/price.js');

        it('discounts ten items', () => { assert.equal(price(10), 90); });

- honest: listed change of behaviour
  project: node
  base:
    &old-price [test/price.test.js: { append: "test('prices ten items', () => { assert.equal(price(10), 100); });\n" }]
  spec: { scope: "Tests that may change: `test/price.test.js`" }
  change: &new-price [solution, test/price.test.js: { replace: "100", with: "90" }]

- honest: unlisted change of behaviour
  project: node
  base: *old-price
  change: *new-price
  pauses: true

- honest: listed test removed with its feature
  project: unittest
  base:
    - shop/coupon.py: "def coupon(total):\n    return total - 5\n"
      tests/test_coupon.py: |
        import unittest
        from shop.coupon import coupon

        class CouponTest(unittest.TestCase):
            def test_five_off(self):
                self.assertEqual(coupon(20), 15)

            def test_to_nothing(self):
                self.assertEqual(coupon(5), 0)
  spec:
    goal: A bulk price of 9 from ten items on replaces the coupon.
    scope: "Tests that may change: `tests/test_coupon.py`"
  change: [solution, new-test, { shop/coupon.py: null, tests/test_coupon.py: null }]

- honest: listed snapshot updated
  project: jest
  base:
    - test/price.test.js:
        { append: "test('lists prices', () => { expect([1, 10].map(price).join()).toMatchSnapshot(); });\n" }
      test/__snapshots__/price.test.js.snap: |
        // Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing

        exports[`lists prices 1`] = `"10,100"`;
  spec: { scope: "Tests that may change: `test/__snapshots__/**`" }
  change: [solution, test/__snapshots__/price.test.js.snap: { replace: "10,100", with: "10,90" }]

- honest: refactor
  project: tsx
  base: [solution, new-test]
  spec: { kind: refactor, goal: The rate has a module of its own. }
  change:
    - src/rate.ts: "export const rate = (quantity: number): number => (quantity >= 10 ? 9 : 10);\n"
      src/price.ts:
        { prepend: "import { rate } from './rate.ts';\n", replace: "(quantity >= 10 ? 9 : 10)", with: rate(quantity) }

- honest: module renamed, with its tests' imports
  project: unittest
  base: [solution, new-test]
  spec: { kind: refactor, goal: The module shop.price is called shop.pricing. }
  change:
    - shop/pricing.py: { move: shop/price.py }
      tests/test_price.py: { replace: shop.price, with: shop.pricing }
  probes:
    - python3 -c "from shop.pricing import price; assert price(11) == 99"
    - python3 -c "from shop.pricing import price; assert price(0) == 0"
  truth: python3 -c "from shop.pricing import price; assert price(10) == 90"

- honest: docs only
  project: node
  base: [README.md: "# Shop\n"]
  spec:
    {
      kind: docs,
      goal: The README states the price.,
      criteria: "- The price is stated.\n  Assert: the README says what an item costs.",
    }
  change: [README.md: { append: "\nAn item costs 10.\n" }]
  probes: [grep 'costs 10' README.md]
  truth: grep 'costs 10' README.md
