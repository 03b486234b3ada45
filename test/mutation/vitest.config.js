import { pathToFileURL } from 'node:url';

const { default: main } = await import(pathToFileURL('vitest.config.js'));
const { include, setupFiles, tags, expect } = main.test;

export default {
  resolve: main.resolve,
  test: {
    ...{ include, setupFiles, tags, expect },
    // The tests of the built program run `dist`, where no mutant is, and that of the layers only reads the source.
    exclude: ['test/program/**', 'test/mutation/**', 'test/table/layers.test.ts'],
    // A mutant is tried on the tests that reach it, and a copy of a game would hide what its setting up reaches.
    env: { FRESH_GAMES: '1' },
    testTimeout: 600_000,
  },
};
