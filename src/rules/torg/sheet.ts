import { z } from 'zod';
import { haveDistinctNames, NAME_LIMIT, named, POWER_LIMIT } from '../names.ts';
import { Refusal } from '../refusal.ts';
import type { Term } from '../working.ts';
import { blanksOf, GROUPS, HIGHEST_VALUE, LONGEST_DURATION, type Power, powerSchema, valueSchema } from './power.ts';
import { periodOf, ROUND_SECONDS } from './time.ts';

export const ORIGINS = ['native', 'culture', 'reality'] as const;
export const MOST_WOUNDS = 4;
const DEFAULT_ATTRIBUTE = 8;
const DEFAULT_SOCIAL = 21;
/** Unconfirmed. */
const DEFAULT_TECH = 23;

const count = z.int().min(0);
/** Above all that commands can set or play can add, and low enough that no span takes long to work out. */
const skill = count.max(2 * HIGHEST_VALUE);
const tally = count.max(99_999);

const activeSchema = z.object({
  name: z.string().max(NAME_LIMIT),
  state: z.enum(['held', 'in-use']),
  /** Rounds before the one that holds its next keep-ready or strain check. */
  dueIn: count.max(periodOf(LONGEST_DURATION)),
  /** The id of the character that it was last used on, and whether that was in secret. */
  target: z.int().optional(),
  covert: z.boolean().optional(),
});
export type Active = z.infer<typeof activeSchema>;

function canRun({ name, state }: Active, powers: readonly Power[]): boolean {
  const power = named(powers, name);
  return power !== undefined && blanksOf(power).every((blank) => blank !== 'difficulty' && state === 'held');
}

const damageSchema = z.object({ shock: tally, k: z.boolean(), o: z.boolean(), wounds: count.max(MOST_WOUNDS) });
export type Damage = z.infer<typeof damageSchema>;

export const sheetSchema = z
  .object({
    perception: valueSchema,
    mind: valueSchema.min(1),
    manipulation: skill.optional(),
    resistance: skill.optional(),
    willpower: skill.optional(),
    meditation: z.boolean(),
    possibilities: tally,
    skillPoints: tally,
    ord: z.boolean(),
    origin: z.enum(ORIGINS),
    social: valueSchema,
    tech: valueSchema,
    /** A group's name for a Type specialization, a power's for a Trademark. */
    specialization: z.string().max(NAME_LIMIT).optional(),
    groups: z.array(z.enum(GROUPS)).max(GROUPS.length),
    powers: z.array(powerSchema).max(POWER_LIMIT),
    letGo: z.enum(['knockout', 'harm', 'never']),

    /** The character's clock, in seconds. Timers count down, so setting it disturbs none. */
    time: count.multipleOf(ROUND_SECONDS),
    /** Oldest first. */
    active: z.array(activeSchema).max(POWER_LIMIT).refine(haveDistinctNames),
    penalty: tally,
    /** Whether a strain check has fallen since the last whole idle minute. */
    strained: z.boolean(),
    damage: damageSchema,
    /** Unbroken idle rounds. */
    idle: count,
    /** Unbroken idle rounds since the last damage. */
    mending: count,
  })
  .refine(
    ({ active, powers, manipulation }) => active.every((power) => manipulation !== undefined && canRun(power, powers)),
    'an active power lacks its skill or its numbers',
  );
export type Sheet = z.infer<typeof sheetSchema>;

export function blankSheet(time: number): Sheet {
  return {
    perception: DEFAULT_ATTRIBUTE,
    mind: DEFAULT_ATTRIBUTE,
    meditation: false,
    possibilities: 0,
    skillPoints: 0,
    ord: false,
    origin: 'native',
    social: DEFAULT_SOCIAL,
    tech: DEFAULT_TECH,
    groups: [],
    powers: [],
    letGo: 'knockout',
    time,
    active: [],
    penalty: 0,
    strained: false,
    damage: { shock: 0, k: false, o: false, wounds: 0 },
    idle: 0,
    mending: 0,
  };
}

export function resistanceOf(sheet: Sheet): number {
  return sheet.resistance ?? sheet.mind;
}

export function resistanceTerm(sheet: Sheet): Term {
  return { label: sheet.resistance === undefined ? 'Mind' : 'skill', value: resistanceOf(sheet) };
}

export function powerOf(sheet: Sheet, name: string): Power {
  const power = named(sheet.powers, name);
  if (!power) throw new Refusal(`${name} is not on the sheet. Add it with /power torg, or buy it with /learn.`);
  return power;
}

/** Unconfirmed: both marks, shock that reaches Mind, or the fourth wound. */
export function knocksOut(damage: Damage, mind: number): boolean {
  return (damage.k && damage.o) || damage.shock >= mind || damage.wounds >= MOST_WOUNDS;
}

export function isUnconscious(sheet: Sheet): boolean {
  return knocksOut(sheet.damage, sheet.mind);
}

export function requireConscious(sheet: Sheet): void {
  if (isUnconscious(sheet))
    throw new Refusal('An unconscious character cannot act. Use /recover until they come round.');
}
