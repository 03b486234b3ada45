import { pathToFileURL } from 'node:url';

const { default: main } = await import(pathToFileURL('vitest.config.js'));
const { include, setupFiles, tags, expect } = main.test;

export default {
  resolve: main.resolve,
  test: {
    ...{ include, setupFiles, tags, expect },
    // The built program runs `dist`, which has no mutant. A Discord test that fails waits long enough to time a mutant out.
    exclude: ['test/{discord,program}/**', 'test/mutation/**', 'test/table/layers.test.ts'],
    // A mutant is tried on the tests that reach it, and a copy of a game would hide what its setting up reaches.
    env: { FRESH_GAMES: '1' },
    isolate: false,
    testTimeout: 600_000,
  },
};
