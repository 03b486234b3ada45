/** Ends the program with one message that says what to do. */
export class Failure extends Error {
  readonly status: number = 1;
}

/** Its exit status is `EX_CONFIG` from sysexits, which tells a service manager that a restart will not help. */
export class Misconfigured extends Failure {
  override readonly status = 78;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
