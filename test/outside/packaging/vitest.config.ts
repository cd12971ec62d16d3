import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/outside/packaging/*.test.ts'], testTimeout: 600_000 },
});
