import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/hosts/**', 'test/outside/**'],
    // Loading extra certificates doubles the start-up of every Node process, and no test uses the network.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Most of a test's time goes on waiting for git and Node to start.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
