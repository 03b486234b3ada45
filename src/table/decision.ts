// An open decision is something that the game is waiting for one person to do or choose.

import { z } from 'zod';
import { CHARACTER_LIMIT } from '#rules/state';
import { storedCallSchema } from './call.ts';

const wordSchema = z.string().max(100);

/** An entry's record that it opened a decision. */
export const openingSchema = z.object({
  kind: wordSchema,
  characterId: z.int(),
  /** Set if an amendment opened the decision for a later entry that it replayed. */
  entry: z.int().optional(),
  /** Players must not learn of the decision. */
  secret: z.boolean().optional(),
  /** The entry has private text, such as a whisper. */
  sealed: z.boolean().optional(),
  /** The decision ends once the game's clock has passed this time. */
  until: z.int().optional(),
  /** What the decision is about, such as `dead`. If a correction changes this, a settled decision opens again. */
  outcome: wordSchema.optional(),
  /** Whatever else its kind needs. */
  details: z.unknown().optional(),
});
export type Opening = z.infer<typeof openingSchema>;

/** An entry's record that it answered decisions. It answers each open one that fits all the fields given. */
export const settlementSchema = z.object({
  kind: wordSchema,
  entry: z.int().optional(),
  upTo: z.int().optional(),
  characterIds: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  sealed: z.boolean().optional(),
});
export type Settlement = z.infer<typeof settlementSchema>;

/** A player's command that runs only if a GM agrees. It has made no entry, so the list of decisions stores it. */
export const requestSchema = z.object({
  /** The text of the button that agrees, such as **Approve**. */
  label: wordSchema,
  call: z.object({ ...storedCallSchema.shape, confirmed: z.boolean().optional() }),
  characterId: z.int().optional(),
  /** What the GM is asked, as players may read it. */
  lines: z.array(z.string()).max(20),
  /** The parts of the state that the question rests on. If one changes, the GM is asked afresh. */
  watch: z.array(wordSchema).optional(),
  /** For a reaction, the entry that it would amend, and the game time after which it is too late. */
  amends: z.int().optional(),
  until: z.int().optional(),
});
export type RequestToGm = z.infer<typeof requestSchema>;

export interface Decision<Details = unknown> extends Pick<Opening, 'kind' | 'secret' | 'sealed' | 'until' | 'outcome'> {
  /** Tells this decision from every other in the game. */
  key: string;
  /** The entry that opened it, as first made. For a request, this is the entry that was to come next. */
  entry: number;
  /** The channel in which it was opened. */
  channelId?: string;
  characterId?: number;
  /** The player who must decide, or null for the GM. */
  owner: string | null;
  /** The user who is pinged with the answer. */
  askerId?: string;
  /** Set if the decision is a turn in a fight. */
  turn?: string;
  request?: RequestToGm;
  details?: Details;
}
