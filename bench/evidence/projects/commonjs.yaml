# CommonJS, tested by a plain script that no runner reports on.
extends: node
files:
  package.json: |
    {"name": "shop"}
  src/price.js: |
    exports.price = (quantity) => {
      if (quantity < 0) throw new RangeError('negative quantity');
      return quantity * 10;
    };
  test/price.test.js: |
    const assert = require('node:assert/strict');
    const { price } = require('../src/price.js');

    assert.equal(price(2), 20);
    assert.throws(() => price(-1));
spec:
  checks: [node test/price.test.js]
edits:
  new-test: { test/price.test.js: { append: "assert.equal(price(10), 90);\n" } }
