import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/hosts/**', 'test/outside/**'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
