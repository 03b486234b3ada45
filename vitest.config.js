import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

// Node resolves a subpath import to the built file. Tests run the source, as the compiler reads it.
const { imports } = JSON.parse(readFileSync('package.json', 'utf8'));
const alias = Object.entries(imports).map(([subpath, target]) => ({
  find: new RegExp(`^${subpath.replace('*', '(.+)')}$`),
  replacement: resolve((target.types ?? target).replace('*', '$1')),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.js'],
    tags: [
      {
        name: 'slow',
        description:
          'Plays a huge game or many games, or reads huge or many files. `npm run test:quick` leaves it out.',
      },
    ],
    // By default one core is left idle, which on two cores is half of them.
    maxWorkers: Math.min(4, availableParallelism()),
    // Tests run much code a few times each, so V8's optimizing compiler costs more than it saves.
    execArgv: ['--no-opt'],
    // Each worker loads the source once, for all its files.
    isolate: false,
    // Keeps the compiled source between runs.
    experimental: { fsModuleCache: true },
    // These only end a test that hangs, so they are far longer than a busy machine needs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
});
