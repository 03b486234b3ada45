import { z } from 'zod';
import { CHARACTER_LIMIT } from '#rules/state';
import { entryNumberSchema } from '#store/ids';
import { storedCallSchema } from '#table/call';
import { cardSchema } from '#table/card/card';
import { diceUsedSchema } from '#table/dice/faces';

/** The most later entries that an undo or a late correction may affect. One question cannot list more. */
export const MOST_REWOUND = 20;
/** A reaction is open for two rounds, in which 100 characters can take four actions each. */
export const MOST_REPLAYED = 1000;

/** An undo of many entries can name more characters than a game holds at once. */
const MOST_MENTIONS = 2500;

const idSchema = z.string().max(100);
const keysSchema = z.array(idSchema).max(MOST_MENTIONS);
const snapshotSchema = z.record(z.string(), z.unknown());

/** The part of an entry that scans of the journal read. `/forget-me` keeps it, but removes the user's ids from it. */
export const headSchema = z.object({
  /** An `action` or an `edit` can be undone. A `note` cannot. */
  kind: z.enum(['action', 'edit', 'undo', 'redo', 'note']),
  at: z.int().min(0).max(Date.UTC(9999, 0)),
  userId: idSchema.nullable(),
  serverId: idSchema,
  channelId: idSchema.nullable(),
  /** Players see nothing of the entry. */
  hidden: z.boolean(),
  /** Players can tell that part of the entry is kept from them. */
  partial: z.boolean().optional(),
  /** The bot made the entry on its user's behalf. */
  automatic: z.boolean().optional(),
  /** The entry holds words that are on no card. Only its `users` and the GM may read them. */
  sealed: z.boolean().optional(),
  /** The players' characters that the entry turned into NPCs. The log then hides their earlier numbers from players. */
  conceals: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  amends: entryNumberSchema.optional(),
  /** The later entries that an amendment played again. */
  replayed: z.array(entryNumberSchema).max(MOST_REPLAYED).optional(),
  /** The character who waits for the GM to answer this entry. */
  awaitsGm: z.int().optional(),
  /** The requests to the GM that this entry answers: one entry, all up to an entry, or one character's whispers. */
  answers: z.object({ entry: entryNumberSchema, upTo: entryNumberSchema, whispersOf: z.int() }).partial().optional(),
  /** `touched` has the keys of the state that the entry changed, and `reads` has the keys that it read. */
  touched: keysSchema,
  reads: keysSchema,
  /** `involved` has the characters whom players saw take part, and `users` has every user whom the entry mentions. */
  involved: z.array(z.int()).max(MOST_MENTIONS),
  users: keysSchema,
  /**
   * The reactions that could rescue a failed roll or, with `saves`, prevent a knockout or a death. Each is open until
   * the scene clock passes `until`.
   */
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

/** One playing of an action: the call, the reactions that were taken, and the dice. */
const versionSchema = diceUsedSchema.extend({
  call: storedCallSchema,
  reactions: z.array(z.object({ characterId: z.int(), kind: z.string(), on: z.string() })),
  /** In an amendment, the earlier values of the parts of the state that this playing changed. */
  base: snapshotSchema.optional(),
});
export type Version = z.infer<typeof versionSchema>;

const replaySchema = versionSchema.extend({
  entry: entryNumberSchema,
  /** The replayed entry is an edit of a sheet, and has been moved before the amended entry. */
  ahead: z.boolean().optional(),
  /** The rules now refuse the replayed entry, so it has no effect. */
  dropped: z.boolean().optional(),
  /** The replayed entry's result has changed: a success, a degree or a hit no longer stands. */
  changed: z.boolean().optional(),
  /** The replayed entry's new cards, if they differ from the old. With `hidden`, players get no card. */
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
  /** The snapshot that an undo restores. An entry without one cannot be undone or played again. */
  before: snapshotSchema.optional(),
  replays: z.array(replaySchema).max(MOST_REPLAYED).optional(),
  /** The entry records rolls that were drawn for a refused command, so it shows no faces. */
  refused: z.boolean().optional(),
  /** The entries that an undo took back. */
  undid: z.array(entryNumberSchema).optional(),
  /** `card` is what the GM saw. `veiled` is what players saw, if that was different. */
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

/** Whether the entry is an action or an edit that has not been undone. */
export function stands({ kind, undoneBy }: Head): boolean {
  return (kind === 'action' || kind === 'edit') && undoneBy === null;
}

export function keysUsedBy({ touched, reads }: Head): string[] {
  return [...touched, ...reads];
}
