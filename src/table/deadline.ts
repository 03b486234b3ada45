// All games share one thread, so a command must be quick. A slow command is restarted on a worker.

const ALLOWED_MS = 50;
/** The timer starts after this many `checkDeadline` calls, so a small command never times out on a busy machine. */
const FREE_CHECKS = 40;

/** The command ran out of time, and its writes are rolled back. */
export class Overdue extends Error {}

/** The deadline of the running command. One variable is enough, because commands are synchronous. */
let running: { checks: number; mostChecks?: number; until?: number } | undefined;

/**
 * Runs `work` under a time limit. If `mostChecks` is set, it limits the number of `checkDeadline` calls instead.
 * Use `mostChecks` for work that cannot be retried on a worker, so that a busy machine cannot make it fail.
 */
export function withDeadline<Value>(work: () => Value, mostChecks?: number): Value {
  running = { checks: 0, mostChecks };
  try {
    return work();
  } finally {
    running = undefined;
  }
}

/** Call this in any loop whose length depends on user input. An iteration with `weight` 5 counts as 5 checks. */
export function checkDeadline(weight = 1): void {
  if (!running) return;
  running.checks += weight;
  if (running.checks <= (running.mostChecks ?? FREE_CHECKS)) return;
  if (running.mostChecks) throw new Overdue();
  running.until ??= performance.now() + ALLOWED_MS;
  if (performance.now() > running.until) throw new Overdue();
}

/** Restarts the command on a worker. Call this before work that cannot be interrupted or that commits in batches. */
export function requireWorker(): void {
  if (running) throw new Overdue();
}
