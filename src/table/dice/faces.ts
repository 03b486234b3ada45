import { z } from 'zod';

/** Bounds the work of one command. A year for a full party takes a few thousand. */
export const MOST_DICE = 20_000;

export const sidesSchema = z.int().min(1).max(1_000_000);

export const faceSchema = z.object({
  characterId: z.int(),
  purpose: z.string(),
  sides: sidesSchema,
  face: sidesSchema,
  source: z.enum(['open', 'hidden', 'typed']),
  /** It came from an earlier version of the entry. */
  kept: z.boolean().optional(),
});

export type Face = z.infer<typeof faceSchema>;

/** The dice of one playing of an action. */
export const diceUsedSchema = z.object({
  faces: z.array(faceSchema).max(MOST_DICE),
  /** Faces that it has drawn and did not need. A further amendment may. */
  spare: z.array(faceSchema),
  /** Where its new faces stand in the ledger. */
  rolls: z.array(z.object({ stream: z.enum(['open', 'hidden']), series: z.int(), n: z.int() })),
});
export type DiceUsed = z.infer<typeof diceUsedSchema>;
