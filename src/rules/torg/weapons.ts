import { z } from 'zod';
import { modifiers, type Term } from '#rules/working';
import { fold, nameSchema, Refusal } from '#text';
import { standardSkill } from './attributes.ts';
import { HIGHEST_VALUE, valueSchema } from './power.ts';

export const weaponSchema = z.object({
  name: nameSchema,
  skill: nameSchema,
  /** For a `muscle` weapon, `damage` is added to Strength, and `max` caps the sum. */
  damage: valueSchema,
  muscle: z.boolean().optional(),
  max: valueSchema.optional(),
});
export type Weapon = z.infer<typeof weaponSchema>;

export const UNARMED: Weapon = { name: 'Unarmed', skill: 'unarmed combat', damage: 0, muscle: true };

export const WEAPONS: readonly Weapon[] = [
  UNARMED,
  { name: 'Pistol', skill: 'fire combat', damage: 14 },
  { name: 'Broadsword', skill: 'melee weapons', damage: 6, muscle: true, max: 20 },
];

/** Parses a fixed damage value (`14`) or a bonus to Strength (`+6`, `STR+6` or `STR+6/20`). */
export function parseWeaponDamage(typed: string): Pick<Weapon, 'damage' | 'muscle' | 'max'> {
  const [, sign, value, most] =
    /^(?:(?:str(?:ength)?)?(\+))?(\d{1,3})(?:[/(](?:max)?(\d{1,3})\)?)?$/.exec(fold(typed)) ?? [];
  const read = { damage: Number(value), muscle: sign ? true : undefined, ...(most && { max: Number(most) }) };
  const highestMax = read.muscle ? HIGHEST_VALUE : 0;
  if (read.damage <= HIGHEST_VALUE && (read.max ?? 0) <= highestMax) return read;
  throw new Refusal(`“${typed}” is not a damage value. Write 14 for a gun, or +6 for a weapon that adds to Strength.`);
}

export function damageValue({ damage, muscle, max = Infinity }: Weapon, strength: number): Term[] {
  if (!muscle) return [{ label: 'damage', value: damage }];
  const overMaximum = Math.min(0, max - strength - damage);
  return [{ label: 'Strength', value: strength }, ...modifiers({ weapon: damage, maximum: overMaximum })];
}

export function isMelee({ skill, muscle }: Weapon): boolean {
  return standardSkill(skill)?.attribute ? ['melee weapons', 'unarmed combat'].includes(skill) : muscle === true;
}
