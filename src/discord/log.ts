import type { Logger } from 'pino';
import { z } from 'zod';

const apiErrorSchema = z.object({ code: z.union([z.number(), z.string()]).optional(), status: z.number() });

export function apiErrorOf(error: unknown): z.infer<typeof apiErrorSchema> | undefined {
  return apiErrorSchema.safeParse(error).data;
}

/** The names of the fields that Discord refused. The rest of each line is dropped, since it may quote a value. */
function refusedFields(error: unknown): string[] | undefined {
  const lines = error instanceof Error ? error.message.split('\n').slice(1) : [];
  const fields = lines.flatMap((line) => line.match(/^[\w.[\]]+(?=: )/) ?? []);
  return fields.length > 0 ? fields : undefined;
}

/** Makes an error safe to log. An API error holds a token and the whole reply, so only codes and field names stay. */
export function describeError(error: unknown): object {
  const apiError = apiErrorOf(error);
  if (apiError) return { ...apiError, fields: refusedFields(error) };
  if (error instanceof Error)
    return { name: error.name, code: 'code' in error ? error.code : undefined, stack: error.stack };
  return { name: typeof error };
}

/** Only tries 1, 2, 4, 8 and so on are logged, so that an hour's outage makes a few lines and not hundreds. */
export function isWorthLogging(tries: number): boolean {
  return Number.isInteger(Math.log2(tries));
}

/** Runs `work`. If it throws, this logs the error and returns undefined. */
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
