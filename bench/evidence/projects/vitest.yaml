extends: tsx
files:
  vitest.config.js: |
    export default { test: { globals: true } };
  test/price.test.ts: |
    import { price } from '../src/price.ts';

    test('charges per item', () => { expect(price(2)).toBe(20); });
    test('refuses a negative quantity', () => { expect(() => price(-1)).toThrow(); });
spec:
  checks: [vitest run]
edits:
  new-test: { test/price.test.ts: { append: "test('discounts ten items', () => { expect(price(10)).toBe(90); });\n" } }
