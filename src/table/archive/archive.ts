// The format of an export, and the limits on what an export may hold. docs/dice.md describes the fields.
import { z } from 'zod';
import { CHARACTER_LIMIT } from '#rules/state';
import { storedCallSchema } from '#table/call';
import { requestSchema } from '#table/decision';
import { seriesSchema } from '#table/dice/verify';
import { clip, Refusal } from '#text';

export const FORMAT = 'psibot-game';
export const MIB = 1024 * 1024;

/**
 * Each limit is well above the needs of a real game.
 * `partBytes` and `partValues` apply separately to the state, to each roll and to each entry.
 * Within an entry, each snapshot, list of faces and replay is also measured separately.
 */
export const LIMITS = {
  /** The size of the compressed attachment, which is held in memory. */
  packedBytes: 64 * MIB,
  unpackedBytes: 400 * MIB,
  partBytes: 12 * MIB,
  /** The number of JSON values in one part. Object keys count as values. */
  partValues: 1_000_000,
  /** The most keys in one object. A snapshot needs a key for each character. */
  objectKeys: 5000,
  listItems: 50_000,
  textCharacters: 16_000,
  depth: 20,
};

/** A user's or a channel's id. */
export const idSchema = z.string().max(100);

const pingsSchema = z.enum(['quiet', 'off']);
const seatSchema = z.object({ userId: idSchema, characterId: z.int().nullable(), pings: pingsSchema.nullish() });
const keptSchema = z.object({ characterId: z.int(), userId: idSchema, call: storedCallSchema });
const openRequestSchema = z.object({
  request: requestSchema,
  entry: z.int().min(1),
  askerId: idSchema,
  channelId: idSchema.optional(),
});

/** An export without its entries and rolls. `state` is not validated, because verifying dice needs no game rules. */
export const summarySchema = z.object({
  version: z.int(),
  system: z.string(),
  state: z.unknown(),
  seats: z.array(seatSchema),
  dice: z.array(seriesSchema.extend({ rolls: z.tuple([]) })),
  kept: z.array(keptSchema).max(CHARACTER_LIMIT).default([]),
  requests: z.array(openRequestSchema).default([]),
  notices: z.array(z.object({ userId: idSchema, text: z.string() })).default([]),
  privateThreads: z.array(idSchema).default([]),
  entries: z.tuple([]),
});
export type Summary = z.infer<typeof summarySchema>;

export function damaged(reason: string): Refusal {
  const advice = 'Make a fresh one with /game export.';
  return new Refusal(`That export is damaged (${clip(reason, 150)}), so nothing was changed. ${advice}`);
}

/** Parsing stops at the first fault, since listing every fault in a huge file could take gigabytes. */
const FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

export function checked<Value>(schema: z.ZodType<Value>, value: unknown, ...where: (string | number)[]): Value {
  const { data, error } = schema.safeParse(value, FIRST_FAULT);
  if (!error) return data;
  const [issue] = error.issues;
  throw damaged(`${[...where, ...(issue?.path ?? [])].join('.')}: ${issue?.message}`);
}
