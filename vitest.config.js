import { defineConfig } from 'vitest/config';

// Many tests start the built bot as a process of its own, which is slow on a busy machine.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.js'],
    // One more than the cores, since those tests also wait on the bot's timers.
    maxWorkers: 3,
    isolate: false,
    testTimeout: 60_000,
    expect: { poll: { timeout: 10_000, interval: 20 } },
  },
});
