import { z } from 'zod';
import { NAME_LIMIT, nameSchema, Refusal, textSchema } from '#text';
import { LONGEST_DURATION } from './time.ts';

export const GROUPS = ['Body Control', 'Kinesis', 'Psionic Defense', 'Psychic Senses', 'Telepathy'] as const;
export type Group = (typeof GROUPS)[number];

export const HIGHEST_VALUE = 100;
export const valueSchema = z.int().min(0).max(HIGHEST_VALUE);

const strainSchema = z.object({
  basis: z.enum(['effect', 'range']).optional(),
  plus: z.int().min(-HIGHEST_VALUE).max(HIGHEST_VALUE),
});
export type Strain = z.infer<typeof strainSchema>;

export const DAMAGE_KINDS = ['physical', 'mental'] as const;
export type DamageKind = (typeof DAMAGE_KINDS)[number];
export const UNITS = ['kilograms', 'metres', 'metres-a-round', 'seconds'] as const;

export const powerSchema = z.object({
  name: nameSchema,
  /** The key that `writeUpOf` uses to find the power's description. Homebrew powers have no key. */
  listed: z.string().max(NAME_LIMIT).optional(),
  groups: z.array(z.enum(GROUPS)).max(GROUPS.length),
  axiom: valueSchema.optional(),
  difficulty: valueSchema.optional(),
  strain: strainSchema.optional(),
  duration: z.int().min(0).max(LONGEST_DURATION).optional(),
  /** The value that the user last gave with `effect:`. Some powers work out their strain from it. */
  effect: valueSchema.optional(),
  /** If set, the power is an attack, and `effect` is its damage value. */
  damage: z.enum(DAMAGE_KINDS).optional(),
  stun: z.boolean().optional(),
  /** The power ends in the round in which it is used. */
  instant: z.boolean().optional(),
  /** The unit in which the effect is measured, such as metres. */
  unit: z.enum(UNITS).optional(),
  text: textSchema.optional(),
  /** Some of this power's numbers were never published, so psibot supplied its own. */
  house: z.boolean().optional(),
});
export type Power = z.infer<typeof powerSchema>;

export type Blank = 'difficulty' | 'strain' | 'effect';

/** Thrown when a power lacks numbers that a player or the GM must supply. */
export class MissingNumbers extends Refusal {
  /** The missing numbers, in words. */
  readonly needs: string;
  constructor(
    readonly power: Power,
    readonly blanks: Blank[],
  ) {
    const basis = power.strain?.basis ?? 'effect';
    const wanted = { difficulty: 'its DN', strain: 'its strain', effect: `its ${basis} value` };
    const list = new Intl.ListFormat('en-GB');
    const needs = list.format(blanks.map((blank) => wanted[blank]));
    const options = list.format(blanks.map((blank) => `${blank}:`));
    const command = blanks.includes('effect') ? '' : ' with /power torg';
    super(`${power.name} needs ${needs}. Give ${options}${command}.`);
    this.needs = needs;
  }
}

export function parseStrain(text: string): Strain {
  const formula = text.toLowerCase().replace(/[−–]/g, '-');
  const [, fixed] = /^\s*(\d{1,3})\s*$/.exec(formula) ?? [];
  const [, basis, sign = '+', amount = '0'] =
    /^\s*(effect|range)(?:\s*value)?\s*(?:([+-])\s*(\d{1,3})\s*)?$/.exec(formula) ?? [];
  const strain = strainSchema.safeParse(basis ? { basis, plus: Number(sign + amount) || 0 } : { plus: Number(fixed) });
  if (strain.success) return strain.data;
  const advice = `Write it as 12, effect, effect+3 or range+2, up to ${HIGHEST_VALUE}.`;
  throw new Refusal(`“${text}” is not a strain rating. ${advice}`);
}

export function ratingOf(power: Power): number {
  if (!power.strain) throw new MissingNumbers(power, ['strain']);
  if (!power.strain.basis) return power.strain.plus;
  if (power.effect === undefined) throw new MissingNumbers(power, ['effect']);
  return power.effect + power.strain.plus;
}

/** Refuses a power whose strain rating cannot be worked out. */
export function requireRating(power: Power): void {
  ratingOf(power);
}

export function blanksOf(power: Power): Blank[] {
  const blanks: Blank[] = [];
  if (power.difficulty === undefined) blanks.push('difficulty');
  if (!power.strain) blanks.push('strain');
  if (power.strain?.basis && power.effect === undefined) blanks.push('effect');
  return blanks;
}
