import { z } from 'zod';

/** Limits the work of one command. For scale, a year of game time for a full party needs a few thousand dice. */
export const MOST_DICE = 20_000;

export const sidesSchema = z.int().min(1).max(1_000_000);

export const faceSchema = z.object({
  characterId: z.int(),
  purpose: z.string(),
  sides: sidesSchema,
  face: sidesSchema,
  source: z.enum(['open', 'hidden', 'typed']),
  /** What the die picked from a list, such as a card's name. */
  picked: z.string().max(100).optional(),
  /** The face was reused from an earlier version of the entry. */
  kept: z.boolean().optional(),
});

export type Face = z.infer<typeof faceSchema>;

export const diceUsedSchema = z.object({
  faces: z.array(faceSchema).max(MOST_DICE),
  /** The action drew these faces but does not use them now. A later amendment may use them. */
  spare: z.array(faceSchema),
  /** The recorded rolls that this action made. /dice verify checks the faces against them. */
  rolls: z.array(z.object({ stream: z.enum(['open', 'hidden']), series: z.int(), n: z.int() })),
});
export type DiceUsed = z.infer<typeof diceUsedSchema>;

/** Whether the user rolled physical dice and typed the faces. */
export function areRealDice(faces: readonly Face[]): boolean {
  return faces.some(({ source }) => source === 'typed');
}
