import fc from 'fast-check';

// Each run plays a game, so shrinking a failure could take many minutes.
fc.configureGlobal({ endOnFailure: !process.env.SHRINK });
