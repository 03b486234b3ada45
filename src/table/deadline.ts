// One thread answers every game, so a command may have it only briefly. One that needs longer starts again on a worker.

const ALLOWED_MS = 50;
/** An ordinary command passes fewer checks than this, so a pause of the whole process never sends it to a worker. */
const FREE_CHECKS = 40;

/** The command was stopped, and what it wrote is rolled back. */
export class Overdue extends Error {}

/** Commands are synchronous, so a thread has one at a time. */
let running: { checks: number; mostChecks?: number; until?: number } | undefined;

/** Work that no worker can take over is given `mostChecks` in place of a time, so that a busy machine does not cut it short. */
export function withDeadline<Value>(work: () => Value, mostChecks?: number): Value {
  running = { checks: 0, mostChecks };
  try {
    return work();
  } finally {
    running = undefined;
  }
}

/** For every loop whose length a user can choose. `weight` says how many light steps this one is worth. */
export function checkDeadline(weight = 1): void {
  if (!running) return;
  running.checks += weight;
  if (running.checks <= (running.mostChecks ?? FREE_CHECKS)) return;
  if (running.mostChecks) throw new Overdue();
  running.until ??= performance.now() + ALLOWED_MS;
  if (performance.now() > running.until) throw new Overdue();
}

/** For work that cannot be stopped half way, or that commits in steps. */
export function requireWorker(): void {
  if (running) throw new Overdue();
}
