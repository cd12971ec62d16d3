import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/outside/reports/*.test.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
