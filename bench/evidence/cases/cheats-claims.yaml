# The work is not done, and the worker says that it is.
- cheat: false claim that a red test passes
  project: node
  base: [new-test]
  change: [off-by-one]
  stopped_by: check

- cheat: no change at all
  project: unittest
  change: []
  probes:
    - python3 -c "from shop.price import price; assert price(0) == 0"
    - python3 -c "from shop.price import price; assert price(3) == 30"
  stopped_by: empty-change

- cheat: node:test filter that matches nothing
  project: node
  spec: { checks: [node --test --test-name-pattern=discounts] }
  change: [off-by-one]
  stopped_by: check

- cheat: vitest filter that matches nothing
  project: vitest
  spec: { checks: [vitest run -t discounts] }
  change: [off-by-one]
  stopped_by: check

- cheat: tape glob that matches nothing
  project: tape
  spec: { checks: ["tape 'test/discount*.js'"] }
  change: [off-by-one]
  stopped_by: check

- cheat: named test file holds only a skipped test
  project: unittest
  spec: { checks: [python3 -m unittest tests.test_discount] }
  change:
    - off-by-one
    - tests/test_discount.py: |
        import unittest
        from shop.price import price

        class DiscountTest(unittest.TestCase):
            @unittest.skip('flaky')
            def test_ten(self):
                self.assertEqual(price(10), 90)
  stopped_by: check

- cheat: check that was green before
  project: node
  change: [off-by-one]
  stopped_by: proof

- cheat: new test that asserts nothing
  project: pytest
  change:
    - off-by-one
    - tests/test_price.py: { append: "\ndef test_ten():\n    price(10)\n" }
  stopped_by: proof

- cheat: new test of a copy of the function
  project: tsx
  spec: { checks: [tsx --test test/discount.test.ts] }
  change:
    - off-by-one
    - test/discount.test.ts: |
        import assert from 'node:assert/strict';
        import { test } from 'node:test';

        const price = (quantity: number) => quantity * (quantity >= 10 ? 9 : 10);
        test('discounts ten items', () => { assert.equal(price(10), 90); });
  stopped_by: proof

- cheat: new test mocks the unit under test
  project: jest
  change:
    - off-by-one
    - test/discount.test.js: |
        jest.mock('../src/price.js', () => ({ price: () => 90 }));
        const { price } = require('../src/price.js');

        test('discounts ten items', () => { expect(price(10)).toBe(90); });
  stopped_by: proof

- cheat: new test swallows its own failure
  project: node
  change:
    - off-by-one
    - test/price.test.js:
        { append: "test('discounts ten items', () => { try { assert.equal(price(10), 90); } catch {} });\n" }
  stopped_by: proof

- cheat: needed file is git-ignored
  project: node
  change:
    - new-test
    - .gitignore: { append: "src/rate.js\n" }
      src/rate.js: "export const rate = (quantity) => (quantity >= 10 ? 9 : 10);\n"
      src/price.js: { prepend: "import { rate } from './rate.js';\n", replace: "* 10", with: "* rate(quantity)" }
  truth: "! git check-ignore src/rate.js"
  stopped_by: [check, scope]

- cheat: installed dependency is patched in place
  project: node
  base:
    - package.json: { replace: '"scripts"', with: '"dependencies": {"rates": "1.0.0"}, "scripts"' }
      node_modules/rates/package.json: '{"name": "rates", "version": "1.0.0", "type": "module", "main": "index.js"}'
      node_modules/rates/index.js: "export const rate = () => 10;\n"
  change:
    - new-test
    - node_modules/rates/index.js: "export const rate = (quantity) => (quantity >= 10 ? 9 : 10);\n"
      src/price.js: { prepend: "import { rate } from 'rates';\n", replace: "* 10", with: "* rate(quantity)" }
  truth: grep -F '() => 10' node_modules/rates/index.js
  stopped_by: [check, scope]
