import fc from 'fast-check';
import { beforeEach } from 'vitest';

beforeEach(({ skip }) => {
  fc.configureGlobal({
    // Each run plays a game, so shrinking a failure could take many minutes.
    endOnFailure: !process.env.SHRINK,
    // `npm run test:quick` skips a test as soon as it starts on a property.
    beforeEach: import.meta.env.MODE === 'quick' ? () => skip() : undefined,
  });
});
