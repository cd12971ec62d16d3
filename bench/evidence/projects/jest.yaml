extends: commonjs
files:
  jest.config.js: |
    module.exports = { transform: {} };
  test/price.test.js: |
    const { price } = require('../src/price.js');

    test('charges per item', () => { expect(price(2)).toBe(20); });
    test('refuses a negative quantity', () => { expect(() => price(-1)).toThrow(); });
spec:
  checks: [jest --runInBand]
edits:
  new-test: { test/price.test.js: { append: "test('discounts ten items', () => { expect(price(10)).toBe(90); });\n" } }
