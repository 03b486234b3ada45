/** The exit status `EX_CONFIG` from sysexits, which tells a service manager that a restart will not help. */
export const MISCONFIGURED = 78;

/** Ends the program with one message that says what to do. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status = 1,
  ) {
    super(message);
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
