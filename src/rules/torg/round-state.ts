// The sheet's fields for the current round of a fight.

import { z } from 'zod';
import { nameSchema } from '#text';
import { INTERACTIONS } from './attributes.ts';
import { valueSchema } from './power.ts';

export const LEVELS = ['Minimal', 'Average', 'Good', 'Superior', 'Spectacular'] as const;
export type Level = (typeof LEVELS)[number];

/** The most Torg cards that can be played on one roll. No real party holds this many. */
export const MOST_CARDS = 20;

const facesSchema = z.array(z.int().min(1).max(20)).min(1).max(200);
const boundedInt = z.int().min(-1000).max(100_000);

const rollSchema = z.object({
  purpose: z.string().max(100),
  faces: facesSchema,
  /** The extra dice, each from a Possibility, a card or an Up. */
  added: z.array(z.object({ kind: z.string().max(100), faces: facesSchema, value: boundedInt })).max(2 * MOST_CARDS),
  /** How many +3 cards were played on the roll. */
  cards: z.int().min(1).max(MOST_CARDS).optional(),
  die: boundedInt,
  bonus: boundedInt,
});
export type BonusRoll = z.infer<typeof rollSchema>;

const DEFENCES = ['ranged', 'melee', 'psionic', ...INTERACTIONS] as const;
export type Defence = (typeof DEFENCES)[number];

export const turnSchema = z.object({
  /** Later actions and defences in the same round reuse this roll. */
  roll: rollSchema.optional(),
  /** One multi-action modifier for each declared action that the character has yet to take. */
  declared: z.array(boundedInt).max(20),
  /** The active defence bonus against each kind of attack. It lasts until the round ends. */
  defences: z.partialRecord(z.enum(DEFENCES), boundedInt).optional(),
});

export const concentrationSchema = z.object({
  power: nameSchema,
  /** The DN of the willpower check that is made just before the activation roll. */
  distraction: valueSchema.optional(),
  rounds: z.int().min(2).max(10_000_000),
  spent: z.int().min(1).max(10_000_000),
  /** The character's clock after the last round of concentration. If the clock moves on, concentration is broken. */
  time: z.int(),
  /** The entry that began the concentration. The **Concentrate** button repeats that entry's command. */
  entry: z.int().min(1),
});
