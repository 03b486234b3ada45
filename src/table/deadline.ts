// All games share one thread, so a command must be quick. A slow command is restarted on a worker.

const ALLOWED_MS = 50;
/** The timer starts after this many `checkDeadline` calls, so a small command never times out on a busy machine. */
const FREE_CHECKS = 40;

/** The command ran out of time, and its writes are rolled back. */
export class Overdue extends Error {}

/** The deadline of the running command. One variable is enough, because commands are synchronous. */
let running: { checks: number; mostChecks?: number; until?: number } | undefined;

/**
 * Runs `work` under a time limit. With `mostChecks`, the limit is a number of `checkDeadline` calls instead of a time,
 * so that the outcome does not depend on how busy the machine is.
 */
export function withDeadline<Value>(work: () => Value, mostChecks?: number): Value {
  running = { checks: 0, mostChecks };
  try {
    return work();
  } finally {
    running = undefined;
  }
}

/**
 * Throws `Overdue` if the command has run too long. Call it in any loop whose length depends on user input, with a
 * higher `weight` for a costly iteration.
 */
export function checkDeadline(weight = 1): void {
  if (!running) return;
  running.checks += weight;
  if (running.checks <= (running.mostChecks ?? FREE_CHECKS)) return;
  if (running.mostChecks) throw new Overdue();
  running.until ??= performance.now() + ALLOWED_MS;
  if (performance.now() > running.until) throw new Overdue();
}

/**
 * On the main thread, throws `Overdue`, which makes the queue run the command again on a worker. Call this before work
 * that cannot be interrupted or that commits in batches.
 */
export function requireWorker(): void {
  if (running) throw new Overdue();
}
