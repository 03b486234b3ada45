import { z } from 'zod';

/** Limits the work of one command. Passing a year for a full party takes a few thousand dice. */
export const MOST_DICE = 20_000;

export const sidesSchema = z.int().min(1).max(1_000_000);

export const faceSchema = z.object({
  characterId: z.int(),
  purpose: z.string(),
  sides: sidesSchema,
  face: sidesSchema,
  source: z.enum(['open', 'hidden', 'typed']),
  /** The face was reused from an earlier version of the entry. */
  kept: z.boolean().optional(),
});

export type Face = z.infer<typeof faceSchema>;

/** The dice of one playing of an action. */
export const diceUsedSchema = z.object({
  faces: z.array(faceSchema).max(MOST_DICE),
  /** Faces that were drawn for the action but are not in use. A later amendment may use them. */
  spare: z.array(faceSchema),
  /** The rolls in the ledger that gave this playing's new faces. */
  rolls: z.array(z.object({ stream: z.enum(['open', 'hidden']), series: z.int(), n: z.int() })),
});
export type DiceUsed = z.infer<typeof diceUsedSchema>;
