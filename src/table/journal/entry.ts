import { z } from 'zod';
import { CHARACTER_LIMIT } from '#rules/state';
import { entryNumberSchema } from '#store/ids';
import { storedCallSchema } from '#table/call';
import { cardSchema } from '#table/card/card';
import { diceUsedSchema } from '#table/dice/faces';

/** For an undo, or for a correction of something old. More entries than this cannot be listed in one question. */
export const MOST_REWOUND = 20;
/** A reaction is open for two rounds, in which 100 characters can take four actions each. */
export const MOST_REPLAYED = 1000;

/** An undo of many entries can name more characters than a game holds at once. */
const MOST_MENTIONS = 2500;

const idSchema = z.string().max(100);
const keysSchema = z.array(idSchema).max(MOST_MENTIONS);
const snapshotSchema = z.record(z.string(), z.unknown());

/** What scans of the journal need. It outlives `/forget-me`, without the users. */
export const headSchema = z.object({
  /** An `action` or an `edit` can be undone. A `note` cannot. */
  kind: z.enum(['action', 'edit', 'undo', 'redo', 'note']),
  at: z.int().min(0).max(Date.UTC(9999, 0)),
  userId: idSchema.nullable(),
  serverId: idSchema,
  channelId: idSchema.nullable(),
  /** Players see nothing of it. */
  hidden: z.boolean(),
  /** Players can tell that something of it is kept from them. */
  partial: z.boolean().optional(),
  /** The bot made it for its user. */
  automatic: z.boolean().optional(),
  /** Its words are on no card, and are for its `users` and the GM to read. */
  sealed: z.boolean().optional(),
  /** The players' characters that it made into NPCs. The log then keeps their earlier numbers from the players. */
  conceals: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  amends: entryNumberSchema.optional(),
  /** The later entries that an amendment played again. */
  replayed: z.array(entryNumberSchema).max(MOST_REPLAYED).optional(),
  /** The character for whom it waits on the GM's answer. */
  awaitsGm: z.int().optional(),
  /** What of that it deals with: one entry, all up to one, or a character's whispers. */
  answers: z.object({ entry: entryNumberSchema, upTo: entryNumberSchema, whispersOf: z.int() }).partial().optional(),
  /** The keys of the state that it changed, and those that it read. */
  touched: keysSchema,
  reads: keysSchema,
  /** The characters that players can tell it concerned, and every user that it mentions. */
  involved: z.array(z.int()).max(MOST_MENTIONS),
  users: keysSchema,
  /** The reactions that could rescue a failed roll, or that `saves` from a knockout or death, each until the scene clock passes `until`. */
  chances: z
    .array(
      z.object({
        characterId: z.int(),
        label: idSchema,
        saves: z.boolean().optional(),
        until: z.int(),
      }),
    )
    .max(MOST_MENTIONS),
});

export type StoredHead = z.infer<typeof headSchema>;

/** One playing of an action: its intent, which is a call and the reactions taken, and its dice. */
const versionSchema = diceUsedSchema.extend({
  call: storedCallSchema,
  reactions: z.array(z.object({ characterId: z.int(), kind: z.string(), on: z.string() })),
  /** In an amendment, what this playing changed, as it was beforehand. */
  base: snapshotSchema.optional(),
});
export type Version = z.infer<typeof versionSchema>;

const replaySchema = versionSchema.extend({
  entry: entryNumberSchema,
  /** It is a correction to a sheet, and now comes before the amended entry. */
  ahead: z.boolean().optional(),
  /** The rules now refuse it, so it does nothing. */
  dropped: z.boolean().optional(),
  /** A success, a degree or a hit of it no longer stands. */
  changed: z.boolean().optional(),
  /** Its cards as they would now read, where that differs. Players get none if it is `hidden`. */
  retold: z
    .object({
      card: cardSchema,
      veiled: cardSchema.optional(),
      hidden: z.boolean().optional(),
      awaitsGm: z.int().optional(),
    })
    .optional(),
});
export type Replay = z.infer<typeof replaySchema>;

export const bodySchema = versionSchema.extend({
  /** What an undo restores. Without it, the entry cannot be undone or played again. */
  before: snapshotSchema.optional(),
  replays: z.array(replaySchema).max(MOST_REPLAYED).optional(),
  /** Its rolls were drawn for a command that was then refused, so it has no faces. */
  refused: z.boolean().optional(),
  /** The entries that an undo took back. */
  undid: z.array(entryNumberSchema).optional(),
  /** As the GM saw it, and as players did if that was less. */
  card: cardSchema,
  veiled: cardSchema.optional(),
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

/** Whether it is part of how the game stands now. */
export function stands({ kind, undoneBy }: Head): boolean {
  return (kind === 'action' || kind === 'edit') && undoneBy === null;
}

/** The keys that it read or wrote. */
export function keysUsedBy({ touched, reads }: Head): string[] {
  return [...touched, ...reads];
}
