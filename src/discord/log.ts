import { DiscordAPIError, HTTPError } from '@discordjs/rest';
import type { Logger } from 'pino';

/** An API error holds the interaction's token and the whole reply, so only its code and status are kept. */
export function describeError(error: unknown): object {
  if (error instanceof DiscordAPIError) return { code: error.code, status: error.status };
  if (error instanceof HTTPError) return { status: error.status };
  if (error instanceof Error)
    return { name: error.name, code: 'code' in error ? error.code : undefined, stack: error.stack };
  return { name: typeof error };
}

/** Logs a failure and carries on. */
export async function attempt<Value>(
  log: Logger,
  what: string,
  work: () => Promise<Value> | Value,
): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    log.warn({ error: describeError(error) }, `${what} failed`);
    return undefined;
  }
}
