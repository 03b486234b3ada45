// One thread answers every game, so a command may hold it only briefly. A slower command is restarted on a worker.

const ALLOWED_MS = 50;
/** An ordinary command passes fewer checks than this, so a pause of the whole process never sends it to a worker. */
const FREE_CHECKS = 40;

/** The command ran out of time, and its writes are rolled back. */
export class Overdue extends Error {}

/** Commands are synchronous, so a thread runs only one at a time. */
let running: { checks: number; mostChecks?: number; until?: number } | undefined;

/** `mostChecks` replaces the time limit for work that no worker can take over, so a busy machine cannot stop it. */
export function withDeadline<Value>(work: () => Value, mostChecks?: number): Value {
  running = { checks: 0, mostChecks };
  try {
    return work();
  } finally {
    running = undefined;
  }
}

/** Call this in every loop whose length a user can choose. `weight` is the step's cost, counted in cheap steps. */
export function checkDeadline(weight = 1): void {
  if (!running) return;
  running.checks += weight;
  if (running.checks <= (running.mostChecks ?? FREE_CHECKS)) return;
  if (running.mostChecks) throw new Overdue();
  running.until ??= performance.now() + ALLOWED_MS;
  if (performance.now() > running.until) throw new Overdue();
}

/** Sends the command to a worker. Call this before work that cannot stop half way, or that commits in steps. */
export function requireWorker(): void {
  if (running) throw new Overdue();
}
