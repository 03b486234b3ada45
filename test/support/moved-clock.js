// Preloaded into the bot, to move its wall clock by `CLOCK_AHEAD_MS`.
const now = Date.now;
Date.now = () => now() + Number(process.env.CLOCK_AHEAD_MS);
