const PARENT_CHECK_MS = 250;

/** Resolves when the parent process ends. npx runs the bot under a shell, which does not pass on a stop signal. */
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
    // npm forwards Ctrl-C, so the signal arrives twice. The listeners stay, or the second one would kill the bot.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
    npmEnded().then(resolve);
  });
}
