extends: commonjs
files:
  test/price.test.js: |
    const test = require('tape');
    const { price } = require('../src/price.js');

    test('charges per item', (t) => { t.equal(price(2), 20); t.end(); });
    test('refuses a negative quantity', (t) => { t.throws(() => price(-1)); t.end(); });
spec:
  checks: ["tape 'test/*.test.js'"]
edits:
  new-test:
    { test/price.test.js: { append: "test('discounts ten items', (t) => { t.equal(price(10), 90); t.end(); });\n" } }
