const PARENT_CHECK_MS = 250;

/** npx runs the bot in a shell that does not pass on stop signals. So under npx, this waits for that shell to end. */
function npmEnded(): Promise<void> {
  return new Promise((resolve) => {
    const { npm_lifecycle_event: launcher } = process.env;
    if (launcher !== 'npx') return;
    const parent = process.ppid;
    setInterval(() => {
      if (process.ppid !== parent) resolve();
    }, PARENT_CHECK_MS).unref();
  });
}

export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    // npm forwards Ctrl-C, so the signal arrives twice. With `process.once`, the second would kill the bot.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
    npmEnded().then(resolve);
  });
}
