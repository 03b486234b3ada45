const PARENT_CHECK_MS = 250;

/** npx runs the bot under a shell, and hands a signal to that shell, which ends without passing the signal on. */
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

/** Resolves when the host asks the bot to stop. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    // The listeners stay, since Ctrl-C comes twice under npm: from the terminal, and from npm.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
    npmEnded().then(resolve);
  });
}
