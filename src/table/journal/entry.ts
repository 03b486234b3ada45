import { z } from 'zod';
import { callSchema } from '../input/call.ts';
import { type Card, cardSchema } from '../reply/card.ts';
import { characterKey } from './snapshot.ts';

/** Bounds the work of one command. A year for a full party takes a few thousand. */
export const MOST_DICE = 20_000;
export const HIGHEST_ENTRY = 1_000_000_000;
/** An undo of many entries can name more characters than a game holds at once. */
const MOST_MENTIONS = 2500;
export const sidesSchema = z.int().min(1).max(1_000_000);

const faceSchema = z.object({
  characterId: z.int(),
  purpose: z.string(),
  sides: sidesSchema,
  face: sidesSchema,
  source: z.enum(['open', 'hidden', 'typed']),
  /** It came from the entry that this one amends. */
  kept: z.boolean().optional(),
});
export type Face = z.infer<typeof faceSchema>;

const amendmentSchema = z.object({ characterId: z.int(), kind: z.string(), on: z.string() });
export type Amendment = z.infer<typeof amendmentSchema>;

/** What scans of the journal need. It outlives `/forget-me`, without the users. */
export const headSchema = z.object({
  /** An `action` or an `edit` can be undone. A `note` cannot. */
  kind: z.enum(['action', 'edit', 'undo', 'redo', 'note']),
  at: z.int().min(0).max(Date.UTC(9999, 0)),
  userId: z.string().nullable(),
  serverId: z.string(),
  channelId: z.string().nullable(),
  /** Players see nothing of it. */
  hidden: z.boolean(),
  amends: z.int().optional(),
  /** The keys of the state that it changed. */
  touched: z.array(z.string()).max(MOST_MENTIONS),
  /** The characters and the users that it mentions. */
  involved: z.array(z.int()).max(MOST_MENTIONS),
  users: z.array(z.string()).max(MOST_MENTIONS),
  chances: z.array(z.object({ characterId: z.int(), label: z.string(), defence: z.boolean().optional() })),
});

const snapshotSchema = z.record(z.string(), z.unknown());

export const bodySchema = z.object({
  /** For an amendment, the roll that it ran again. */
  call: callSchema,
  amendments: z.array(amendmentSchema),
  faces: z.array(faceSchema).max(MOST_DICE),
  /** Faces of earlier versions that this one did not need. A further correction may. */
  spare: z.array(faceSchema),
  /** Where its new faces stand in the ledger. */
  rolls: z.array(z.object({ stream: z.enum(['open', 'hidden']), series: z.int(), n: z.int() })),
  /** What an undo restores. An older release left it out of an export that ran out of room. */
  before: snapshotSchema.optional(),
  /** What the roll started from, where that is not `before`. */
  base: snapshotSchema.optional(),
  /** The entries that an undo took back. */
  undid: z.array(z.int()).optional(),
  card: cardSchema,
  veiled: cardSchema.optional(),
});
export type Body = z.infer<typeof bodySchema>;

export const entrySchema = headSchema.extend({
  number: z.int().min(1),
  undoneBy: z.int().nullable(),
  messageId: z.string().nullable(),
  body: bodySchema.nullable(),
});
export type Entry = z.infer<typeof entrySchema>;
export type Head = Omit<Entry, 'body'>;

/** Whether it is part of how the game stands now. */
export function stands({ kind, undoneBy }: Head): boolean {
  return (kind === 'action' || kind === 'edit') && undoneBy === null;
}

/** The keys whose change closes a roll to further spending. A check that changed nothing lasts for its round. */
export function restsOn({ touched, involved }: Head): string[] {
  return touched.length > 0 ? touched : ['clock', ...involved.map(characterKey)];
}

/** The entry's card as a GM, or as a player, may read it. */
export function cardFor({ hidden, body }: Entry, isGm: boolean): Card {
  if (!body) return { title: 'Erased at a user’s request', tone: 'info', lines: [] };
  if (isGm) return body.card;
  return hidden ? { title: 'A hidden entry', tone: 'info', lines: [] } : (body.veiled ?? body.card);
}
