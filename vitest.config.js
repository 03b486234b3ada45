import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

// Node resolves a subpath import to the built file. Tests run the source, as the compiler reads it.
const { imports } = JSON.parse(readFileSync('package.json', 'utf8'));
const alias = Object.entries(imports).map(([subpath, target]) => ({
  find: new RegExp(`^${subpath.replace('*', '(.+)')}$`),
  replacement: resolve((target.types ?? target).replace('*', '$1')),
}));

// Many tests start the built bot as a process of its own, which is slow on a busy machine.
export default defineConfig({
  resolve: { alias },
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
