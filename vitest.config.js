import { defineConfig } from 'vitest/config';

// Many tests start the built bot as a process of its own, which is slow on a busy machine.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.js'],
    maxWorkers: 2,
    testTimeout: 60_000,
    expect: { poll: { timeout: 10_000, interval: 20 } },
  },
});
