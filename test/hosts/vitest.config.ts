import { networkInterfaces } from 'node:os';
import { defineConfig } from 'vitest/config';

const addresses = Object.values(networkInterfaces()).flat();
if (addresses.some((address) => !address?.internal)) {
  throw new Error('These tests start real agent CLIs, and only where no network is in reach. Run .ci/hosts.');
}

export default defineConfig({
  test: { include: ['test/hosts/*.test.ts'], maxWorkers: 2, testTimeout: 600_000, hookTimeout: 600_000 },
});
