// The tests of the built program run `dist`, where no mutant is, and some of the others copy the source.
const exclude = ['discord', 'program', 'docs', 'mutation'].map((name) => `test/${name}/**`);

export default {
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [...exclude, '**/{layers,rewording,closed-by-default,spoilt-files,verifying}.test.ts'],
    setupFiles: ['test/support/setup.js'],
    testTimeout: 600_000,
  },
};
