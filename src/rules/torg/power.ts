import { z } from 'zod';
import { fold, NAME_LIMIT, nameSchema, quoted, Refusal, textSchema, withFigures } from '#text';
import { LONGEST_DURATION, ROUND_SECONDS, valueOfMeasure } from './time.ts';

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
type Unit = (typeof UNITS)[number];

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

/** A week is 604,800 seconds, but Torg's chart rounds it down so that its value is 29. */
const WEEK = 600_000;
const SIZES: [pattern: RegExp, unit: Unit, size: number][] = [
  [/^m(et(re|er)s?)?$/, 'metres', 1],
  [/^(kms?|kilomet(re|er)s?)$/, 'metres', 1000],
  [/^(cm|centimet(re|er)s?)$/, 'metres', 0.01],
  [/^(ft|f(oo|ee)t)$/, 'metres', 0.3048],
  [/^(yds?|yards?)$/, 'metres', 0.9144],
  [/^mi(les?)?$/, 'metres', 1609.344],
  [/^(kgs?|kilo(gram(me)?)?s?)$/, 'kilograms', 1],
  [/^g(ram(me)?s?)?$/, 'kilograms', 0.001],
  [/^(t|ton(ne)?s?)$/, 'kilograms', 1000],
  [/^(lbs?|pounds?)$/, 'kilograms', 0.45359237],
  [/^m(et(re|er)s?)?(\/|a|per)r(ou)?n?d?$/, 'metres-a-round', 1],
  [/^(km\/h|kph)$/, 'metres-a-round', ROUND_SECONDS / 3.6],
  [/^s(ec(ond)?s?)?$/, 'seconds', 1],
  [/^rounds?$/, 'seconds', ROUND_SECONDS],
  [/^min(ute)?s?$/, 'seconds', 60],
  [/^h((ou)?rs?)?$/, 'seconds', 3600],
  [/^d(ays?)?$/, 'seconds', 86_400],
  [/^w((ee)?ks?)?$/, 'seconds', WEEK],
];

/** Converts a measure such as `2km` or `250 kg` to its value on Torg's chart. */
export function measureIn(typed: string): { unit: Unit; value: number } | undefined {
  const text = fold(withFigures(typed.replace(/^an? /i, '1 ').replace(/^half an? /i, '0.5 ')))
    .replace(/,(?=\d{3}(?!\d))/g, '')
    .replace(',', '.');
  const [, amount, word = ''] = /^(\d{1,15}(?:\.\d+)?|\.\d+)([a-z/]+)\.?$/.exec(text) ?? [];
  const [, unit, size = 1] = SIZES.find(([pattern]) => pattern.test(word)) ?? [];
  // Rounding removes floating-point error, which could push an exact measure up to the next value.
  return unit && { unit, value: valueOfMeasure(Number((Number(amount) * size).toPrecision(12))) };
}

/** The effect value for a typed measure. A unit that does not suit the power is refused. */
export function effectFrom({ name, unit, strain, damage }: Power, typed: string): number {
  const measure = measureIn(typed);
  if (!measure || measure.value > HIGHEST_VALUE)
    throw new Refusal(`${quoted(typed)} is not a measure. Write a number and its unit, such as 2km, 40m or 250 kg.`);
  const powersUnit = unit ?? (strain?.basis === 'range' ? 'metres' : undefined);
  if (damage && !powersUnit)
    throw new Refusal(`The effect of ${name} is a damage value, and no measure. Give effect: instead.`);
  if (!powersUnit || powersUnit.startsWith(measure.unit)) return measure.value;
  const unitName = powersUnit.replaceAll('-', ' ');
  throw new Refusal(`${name} is measured in ${unitName}, and ${quoted(typed)} is not. Give it in that unit.`);
}
