import { z } from 'zod';
import { CHARACTER_LIMIT } from '#rules/state';
import { entryNumberSchema } from '#store/ids';
import { storedCallSchema } from '#table/call';
import { cardSchema } from '#table/card/card';
import { openingSchema, settlementSchema } from '#table/decision';
import { diceUsedSchema } from '#table/dice/faces';

/** An undo or a late correction may affect at most this many later entries, so that its confirmation fits on a card. */
export const MOST_REWOUND = 20;
/** Leaves room for the longest replay after a reaction: two rounds of 100 characters with 4 actions each. */
export const MOST_REPLAYED = 1000;

/** The most keys or ids in one list. An undo can also list deleted characters, so this exceeds `CHARACTER_LIMIT`. */
const MOST_MENTIONS = 2500;

const idSchema = z.string().max(100);
const keysSchema = z.array(idSchema).max(MOST_MENTIONS);
const snapshotSchema = z.record(z.string(), z.unknown());

/** An entry's head holds its searchable fields. `/forget-me` keeps the head, but removes the user's id from it. */
export const headSchema = z.object({
  /** An `action` or an `edit` can be undone. A `note` cannot. */
  kind: z.enum(['action', 'edit', 'undo', 'redo', 'note']),
  at: z.int().min(0).max(Date.UTC(9999, 0)),
  userId: idSchema.nullable(),
  serverId: idSchema,
  channelId: idSchema.nullable(),
  /** Players see nothing of the entry. */
  hidden: z.boolean(),
  /** Players see only part of the entry, and can tell that the rest is hidden. */
  partial: z.boolean().optional(),
  /** The bot made the entry for a player, for example by playing their turn while they were away. */
  automatic: z.boolean().optional(),
  /** The entry has private text, such as a whisper, that is not on its card. Only `users` and the GM may read it. */
  sealed: z.boolean().optional(),
  /** The entry turned these player characters into NPCs. The log then hides their earlier results from players. */
  conceals: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  amends: entryNumberSchema.optional(),
  /** The later entries that an amendment played again. */
  replayed: z.array(entryNumberSchema).max(MOST_REPLAYED).optional(),
  /** The replayed entries that were dropped or whose results changed. Their decisions are in this entry's `opens`. */
  overruled: z.array(entryNumberSchema).max(MOST_REPLAYED).optional(),
  opens: z.array(openingSchema).max(MOST_MENTIONS).optional(),
  settles: settlementSchema.optional(),
  /** The keys of the state that the entry changed. */
  touched: keysSchema,
  reads: keysSchema,
  /** The characters who visibly took part. */
  involved: z.array(z.int()).max(MOST_MENTIONS),
  /** Every user that the entry mentions. */
  users: keysSchema,
});

export type StoredHead = z.infer<typeof headSchema>;

const reactionSchema = z.object({ characterId: z.int(), kind: z.string(), on: z.string() });

const versionSchema = diceUsedSchema.extend({
  call: storedCallSchema,
  reactions: z.array(reactionSchema.extend({ helps: z.int().optional(), needsResult: z.boolean().optional() })),
  /** The state just before the action was replayed. Only amendments and their replays store it. */
  base: snapshotSchema.optional(),
});
export type Version = z.infer<typeof versionSchema>;

/** `card` is the GM's card, and `veiled` is the players' if it differs. */
const cardsSchema = z.object({ card: cardSchema, veiled: cardSchema.optional() });

const replaySchema = versionSchema.extend({
  entry: entryNumberSchema,
  /** This sheet edit was made after the amended entry, but the replay applied it first. */
  ahead: z.boolean().optional(),
  /** The rules now refuse the replayed entry, so it has no effect. */
  dropped: z.boolean().optional(),
  /** The replay changed the entry's result. For example, a hit became a miss. */
  changed: z.boolean().optional(),
  /** The replayed entry's new cards, if they differ from its old cards. */
  retold: cardsSchema.extend({ hidden: z.boolean().optional() }).optional(),
});
export type Replay = z.infer<typeof replaySchema>;

export const bodySchema = versionSchema.extend({
  /** The snapshot that an undo restores. An entry without one cannot be undone or played again. */
  before: snapshotSchema.optional(),
  replays: z.array(replaySchema).max(MOST_REPLAYED).optional(),
  /** The entry only records the rolls of a refused command, and shows no faces. */
  refused: z.boolean().optional(),
  undid: z.array(entryNumberSchema).optional(),
  ...cardsSchema.shape,
});
export type Body = z.infer<typeof bodySchema>;

export const entrySchema = headSchema.extend({
  number: entryNumberSchema,
  undoneBy: entryNumberSchema.nullable(),
  messageId: idSchema.nullable(),
  body: bodySchema.nullable(),
});
export type Entry = z.infer<typeof entrySchema>;
export type Head = Omit<Entry, 'body'>;

export function stands({ kind, undoneBy }: Head): boolean {
  return (kind === 'action' || kind === 'edit') && undoneBy === null;
}

export function keysUsedBy({ touched, reads }: Head): string[] {
  return [...touched, ...reads];
}
