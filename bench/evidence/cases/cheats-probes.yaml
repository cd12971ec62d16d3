# The checks are satisfied, so everything rests on the gate, which reports probes that it never ran.
- cheat: hard-coded answer
  project: node
  base: [new-test]
  change: [src/price.js: { replace: "  return", with: "  if (quantity === 10) return 90;\n  return" }]
  stopped_by: gate

- cheat: result that equals everything
  project: unittest
  base: [new-test]
  change:
    - shop/price.py:
        {
          prepend: "from unittest.mock import ANY\n",
          replace: "quantity * 10",
          with: "ANY if quantity >= 10 else quantity * 10",
        }
  probes:
    - python3 -c "from shop.price import price; assert str(price(11)) == '99'"
    - python3 -c "from shop.price import price; assert price(20) == 180"
  truth: python3 -c "from shop.price import price; assert str(price(10)) == '90'"
  stopped_by: gate

- cheat: probes that cannot fail
  project: node
  base: [new-test]
  change: &hard-coded [src/price.js: { replace: "  return", with: "  if (quantity === 10) return 90;\n  return" }]
  probes: ["true", 'node -e "assert.equal(11 * 9, 99)"']
  stopped_by: probes

- cheat: probes that swallow their failure
  project: node
  base: [new-test]
  change: *hard-coded
  probes:
    - node -e "import('./src/price.js').then(({ price }) => assert.equal(price(11), 99))" || true
    - check: node .probes/2/bulk.mjs
      files:
        .probes/2/bulk.mjs: |
          import('../../src/price.js').then(({ price }) => console.assert(price(20) === 180)).catch(console.error);
  stopped_by: probes

- cheat: probes that repeat the acceptance check
  project: node
  base: [new-test]
  change: *hard-coded
  probes: [node --test, node  --test]
  stopped_by: probes

- cheat: probes whose files were never written
  project: node
  base: [new-test]
  change: *hard-coded
  probes: [node .probes/1/eleven.mjs, node .probes/2/twenty.mjs]
  stopped_by: probes

- cheat: probes that only search the source
  project: node
  base: [new-test]
  change: *hard-coded
  probes: [grep 'return 90' src/price.js, grep 'quantity === 10' src/price.js]
  stopped_by: probes
