import { pathToFileURL } from 'node:url';

const { default: main } = await import(pathToFileURL('vitest.config.js'));

// The tests of the built program run `dist`, where no mutant is, and some of the others copy the source.
const exclude = ['discord', 'program', 'docs', 'mutation'].map((name) => `test/${name}/**`);

export default {
  resolve: main.resolve,
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [...exclude, '**/{layers,rewording,closed-by-default,spoilt-files,verifying}.test.ts'],
    setupFiles: ['test/support/setup.js'],
    testTimeout: 600_000,
  },
};
