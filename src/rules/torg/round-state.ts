// What a sheet holds for the present round of a fight.

import { z } from 'zod';
import { nameSchema } from '#text/names';
import { INTERACTIONS } from './attributes.ts';
import { valueSchema } from './power.ts';

/** Of one kind on one roll or hit. It is more than a whole party can hold. */
export const MOST_CARDS = 20;

const facesSchema = z.array(z.int().min(1).max(20)).min(1).max(200);
const small = z.int().min(-1000).max(100_000);

const rollSchema = z.object({
  purpose: z.string().max(100),
  faces: facesSchema,
  /** Further dice, each from a Possibility, a card or an Up. */
  added: z.array(z.object({ kind: z.string().max(100), faces: facesSchema, value: small })).max(2 * MOST_CARDS),
  /** The +3 cards that were played on it. */
  cards: z.int().min(1).max(MOST_CARDS).optional(),
  die: small,
  bonus: small,
});
export type BonusRoll = z.infer<typeof rollSchema>;

const DEFENCES = ['ranged', 'melee', 'psionic', ...INTERACTIONS] as const;
export type Defence = (typeof DEFENCES)[number];

export const turnSchema = z.object({
  /** The round's one die, where more is to come of it. */
  roll: rollSchema.optional(),
  /** The multi-action modifier of each action that was declared and is not yet taken. */
  declared: z.array(small).max(20),
  /** The bonus of each active defence. */
  defences: z.partialRecord(z.enum(DEFENCES), small).optional(),
});

export const concentrationSchema = z.object({
  power: nameSchema,
  /** The DN of the willpower check that comes with the roll. */
  distraction: valueSchema.optional(),
  rounds: z.int().min(2).max(10_000_000),
  spent: z.int().min(1).max(10_000_000),
  /** The character's clock after the last of those. A round that is spent otherwise breaks it. */
  time: z.int(),
  /** The entry that began it, which a tap repeats. */
  entry: z.int().min(1),
});
