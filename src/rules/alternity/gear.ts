import { z } from 'zod';
import { nameSchema, Refusal } from '#text';
import { damagesSchema, numbersIn, ratingsSchema } from './amounts.ts';

export const GRADES = ['ordinary', 'good', 'amazing'] as const;
export type Grade = (typeof GRADES)[number];
/** Low impact, high impact and energy. Armour lists its ratings in this order. */
export const IMPACTS = ['LI', 'HI', 'En'] as const;
export const DAMAGE_TYPES = [...IMPACTS, 'mind'] as const;
export type DamageType = (typeof DAMAGE_TYPES)[number];

/** In metres: the short, medium and long ranges, or a single maximum range. */
export const rangeSchema = z.array(z.int().min(1).max(999_999)).min(1).max(3);

export const weaponSchema = z.object({
  name: nameSchema,
  skill: nameSchema,
  damage: damagesSchema,
  type: z.enum(DAMAGE_TYPES),
  range: rangeSchema.optional(),
  firepower: z.enum(GRADES).optional(),
  /** A modifier to the attack check. A positive number makes the attack harder. */
  accuracy: z.int().min(-9).max(9).optional(),
  /** A thrown weapon's ranges depend on the thrower's Strength. */
  thrown: z.boolean().optional(),
  /** A blast makes one check for several targets, and Strength adds nothing to its damage. */
  blast: z.boolean().optional(),
  /** It can fire a burst, or on autofire. */
  automatic: z.boolean().optional(),
});
export type Weapon = z.infer<typeof weaponSchema>;

export const armourSchema = z.object({
  name: nameSchema.optional(),
  ratings: ratingsSchema,
  toughness: z.enum(GRADES).optional(),
  /** Adds this many steps to action checks. It also lowers the wearer's Dexterity resistance, but not below 0. */
  penalty: z.int().min(0).max(9).optional(),
});
export type Armour = z.infer<typeof armourSchema>;

export function parseRange(typed: string): number[] {
  const range = numbersIn(typed) ?? [];
  const rising = range.every((metres, index) => metres > (range[index - 1] ?? 0));
  if (rising && (range.length === 1 || range.length === 3)) return range;
  throw new Refusal(`“${typed}” is not a range. Write short/medium/long in metres, such as 8/16/60.`);
}

/** Returns 0 for short range, 1 for medium and 2 for long. Refuses a distance beyond the last range. */
export function bandOf(name: string, range: readonly number[], metres = 0): number {
  const band = range.findIndex((limit) => metres <= limit);
  if (band < 0) throw new Refusal(`${name} reaches ${range.at(-1)} m at most. Get closer, or correct the range.`);
  return band;
}
