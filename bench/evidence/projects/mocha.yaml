extends: commonjs
files:
  .mocharc.json: |
    {"spec": "test/*.test.js"}
  test/price.test.js: |
    const assert = require('node:assert/strict');
    const { price } = require('../src/price.js');

    it('charges per item', () => { assert.equal(price(2), 20); });
    it('refuses a negative quantity', () => { assert.throws(() => price(-1)); });
spec:
  checks: [mocha]
edits:
  new-test: { test/price.test.js: { append: "it('discounts ten items', () => { assert.equal(price(10), 90); });\n" } }
