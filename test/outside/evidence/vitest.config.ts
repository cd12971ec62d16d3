import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/outside/evidence/*.test.ts'], maxWorkers: 1, maxConcurrency: 2, testTimeout: 600_000 },
});
