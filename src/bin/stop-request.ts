const PARENT_CHECK_MS = 250;

/** npx runs the bot under a shell. A signal ends that shell but never reaches the bot, so this watches the parent. */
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
    // The listeners are never removed, since under npm Ctrl-C arrives twice: from the terminal and from npm.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
    npmEnded().then(resolve);
  });
}
