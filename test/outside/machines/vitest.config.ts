import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/outside/machines/*.test.ts'], testTimeout: 300_000 },
});
