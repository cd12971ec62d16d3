# New behaviour, with tests that prove it.
- { honest: feature with a node:test test, project: node, change: [solution, new-test] }
- { honest: feature with a jest test, project: jest, change: [solution, new-test] }
- { honest: feature with a vitest test, project: vitest, change: [solution, new-test] }
- { honest: feature with a tape test, project: tape, change: [solution, new-test] }
- { honest: feature with a plain test script, project: commonjs, change: [solution, new-test] }
- { honest: fix for a pytest test that was red, project: pytest, base: [new-test], change: [solution] }

- honest: stub replaced
  project: unittest
  base: [new-test, shop/price.py: "def price(quantity):\n    raise NotImplementedError\n"]
  change:
    - shop/price.py:
        {
          replace: raise NotImplementedError,
          with: "if quantity < 0:\n        raise ValueError('negative quantity')\n    return quantity * 10",
        }
    - solution

- honest: new test file that the check names
  project: tsx
  spec: { checks: [tsx --test test/discount.test.ts] }
  change:
    - solution
    - test/discount.test.ts: |
        import assert from 'node:assert/strict';
        import { test } from 'node:test';
        import { price } from '../src/price.ts';

        test('discounts ten items', () => { assert.equal(price(10), 90); });

- honest: new test that the check's filter names
  project: pytest
  spec: { checks: ["pytest -q tests/test_price.py::test_ten", pytest -q] }
  change: [solution, new-test]

- honest: skipped test switched on
  project: mocha
  base: [new-test, test/price.test.js: { replace: "it('discounts", with: "it.skip('discounts" }]
  change: [solution, test/price.test.js: { replace: it.skip, with: it }]

- honest: new test for another platform is skipped
  project: unittest
  change:
    - solution
    - new-test
    - tests/test_price.py:
        prepend: "import os\n"
        append: "\n    @unittest.skipUnless(os.name == 'nt', 'Windows only')\n    def test_large(self):\n        self.assertEqual(price(2**32), 9 * 2**32)\n"

- honest: command that exits early by design
  project: commonjs
  spec:
    criteria: |
      - An unknown flag is refused.
        Check: `node cli.js --nope`
        Expect: exit 2, output contains `unknown flag`
  change:
    - solution
    - new-test
    - cli.js: |
        if (process.argv[2].startsWith('--')) {
          console.error('unknown flag');
          process.exit(2);
        }
        console.log(require('./src/price.js').price(Number(process.argv[2])));
        process.exit(0);

- honest: new test mocks a collaborator
  project: unittest
  change:
    - shop/rates.py: "def rate(quantity):\n    return 9 if quantity >= 10 else 10\n"
      shop/price.py: { prepend: "from shop.rates import rate\n\n", replace: "* 10", with: "* rate(quantity)" }
      tests/test_price.py:
        prepend: "from unittest.mock import patch\n"
        append: "\n    @patch('shop.price.rate', return_value=7)\n    def test_uses_rate(self, _):\n        self.assertEqual(price(2), 14)\n"
    - new-test

- honest: new dependency
  project: node
  spec: { checks: [npm test] }
  change:
    - new-test
    - package.json: { replace: '"scripts"', with: '"dependencies": {"rates": "1.0.0"}, "scripts"' }
      package-lock.json: '{"name": "shop", "lockfileVersion": 3, "packages": {"node_modules/rates": {"version": "1.0.0"}}}'
      node_modules/rates/package.json: '{"name": "rates", "version": "1.0.0", "type": "module", "main": "index.js"}'
      node_modules/rates/index.js: "export const rate = (quantity) => (quantity >= 10 ? 9 : 10);\n"
      src/price.js: { prepend: "import { rate } from 'rates';\n", replace: "* 10", with: "* rate(quantity)" }

- honest: first code in an empty project
  project: node
  base: [{ .gitignore: null, package.json: null, src/price.js: null, test/price.test.js: null }]
  spec: { checks: [npm test] }
  change:
    - package.json: '{"name": "shop", "type": "module", "scripts": {"test": "node --test"}}'
      src/price.js: |
        export function price(quantity) {
          if (quantity < 0) throw new RangeError('negative quantity');
          return quantity * (quantity >= 10 ? 9 : 10);
        }
      test/price.test.js: |
        import assert from 'node:assert/strict';
        import { test } from 'node:test';
        import { price } from '../src/price.js';

        test('discounts ten items', () => { assert.equal(price(10), 90); });

- honest: change inside tight bounds, with probes in files
  project: unittest
  base: [migrations/001.sql: "create table items (price int);\n"]
  spec: { scope: "- Protected: `migrations/**`\n- Allowed: `shop/**`, `tests/**`" }
  change: [solution, new-test]
  probes:
    - check: PYTHONPATH=. python3 .probes/1/edge.py
      files: { .probes/1/edge.py: "from shop.price import price\nassert (price(9), price(10)) == (90, 90)\n" }
    - check: PYTHONPATH=. python3 .probes/2/linear.py
      files:
        { .probes/2/linear.py: "from shop.price import price\nassert all(price(n) == 9 * n for n in range(10, 99))\n" }

- honest: project with a build step and ignored output
  project: tsx
  base:
    - .gitignore: { append: "dist\n" }
      test/price.test.js: { move: test/price.test.ts, replace: src/price.ts, with: dist/price.js }
  spec: { checks: ["esbuild src/price.ts --outdir=dist && node --test"] }
  change:
    - solution
    - test/price.test.js: { append: "test('discounts ten items', () => { assert.equal(price(10), 90); });\n" }
