import { z } from 'zod';
import { EFFECT_LIMIT, effectSchema } from '#rules/effects';
import type { Health } from '#rules/mechanics';
import { CHARACTER_LIMIT } from '#rules/state';
import type { Term } from '#rules/working';
import { haveDistinctNames, named, nameSchema, POWER_LIMIT, Refusal, SKILL_LIMIT } from '#text';
import { ATTRIBUTES, INTERACTIONS, MENTAL_SKILLS } from './attributes.ts';
import { heldCardsSchema } from './cards.ts';
import { blanksOf, GROUPS, HIGHEST_VALUE, type Power, powerSchema, valueSchema } from './power.ts';
import { LONGEST_DURATION, periodOf, ROUND_SECONDS } from './time.ts';
import { weaponSchema } from './weapons.ts';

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
  /** The names of the cards from the bot's deck that gave those bonuses and dice, in order. */
  played: z
    .array(nameSchema)
    .max(2 * MOST_CARDS)
    .optional(),
  die: boundedInt,
  bonus: boundedInt,
});
export type BonusRoll = z.infer<typeof rollSchema>;

const DEFENCES = ['ranged', 'melee', 'psionic', ...INTERACTIONS] as const;
export type Defence = (typeof DEFENCES)[number];

const turnSchema = z.object({
  /** Later actions and defences in the same round reuse this roll. */
  roll: rollSchema.optional(),
  /** One multi-action modifier for each declared action that the character has yet to take. */
  declared: z.array(boundedInt).max(20),
  /** In an extra turn, the points of the strain check that the round has already had. */
  strainTaken: boundedInt.optional(),
  /** The active defence bonus against each kind of attack. It lasts until the round ends. */
  defences: z.partialRecord(z.enum(DEFENCES), boundedInt).optional(),
});

const concentrationSchema = z.object({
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

export const ORIGINS = ['native', 'culture', 'reality'] as const;
export const LET_GO = ['knockout', 'harm', 'never'] as const;
export const MOST_WOUNDS = 4;
const MOST_SKILLS = SKILL_LIMIT + MENTAL_SKILLS.length;
const USUAL_ATTRIBUTES = { dexterity: 8, strength: 8, toughness: 8, charisma: 8, spirit: 8, perception: 8, mind: 8 };
export const USUAL_AXIOMS = { social: 21, tech: 23 };

const count = z.int().min(0);
/** No real character reaches this cap. It only keeps out huge values, which would be slow to work with. */
const skill = count.max(2 * HIGHEST_VALUE);
const tally = count.max(99_999);

const activeSchema = z.object({
  name: nameSchema,
  state: z.enum(['held', 'in-use']),
  /** The number of rounds to wait before the next keep-ready or strain check. 0 means a check in the next round. */
  dueIn: count.max(periodOf(LONGEST_DURATION)),
  /** The first target of the power's latest use. Any further targets are in `others`. */
  target: z.int().optional(),
  others: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  /** The power's latest use was secret. */
  covert: z.boolean().optional(),
});
export type Active = z.infer<typeof activeSchema>;

function canRun({ name, state }: Active, powers: readonly Power[]): boolean {
  const power = named(powers, name);
  if (!power) return false;
  return state === 'held' ? power.difficulty !== undefined : blanksOf(power).length === 0;
}

const attribute = valueSchema.min(1);
const skillSchema = z.object({
  name: nameSchema,
  value: skill,
  attribute: z.enum(ATTRIBUTES).optional(),
  /** The value resists this skill, and gives no use of it. A stat block prints such a value in brackets. */
  resistsOnly: z.boolean().optional(),
});
export type Skill = z.infer<typeof skillSchema>;
export type SkillName = Pick<Skill, 'name' | 'attribute'>;

/** `shock` is mental shock only. `wounds` is the total of mental and physical wounds. */
const damageSchema = z.object({
  shock: tally,
  k: z.boolean(),
  o: z.boolean(),
  wounds: count.max(MOST_WOUNDS),
  physicalShock: tally.optional(),
  physicalWounds: count.max(MOST_WOUNDS).optional(),
  bleedingStopped: z.boolean().optional(),
  /** First aid has been tried since the last hit, whether or not it succeeded. */
  treated: z.boolean().optional(),
  bledToDeath: z.boolean().optional(),
});
export type Damage = z.infer<typeof damageSchema>;

export const sheetSchema = z
  .object({
    dexterity: attribute,
    strength: attribute,
    toughness: attribute,
    charisma: attribute,
    spirit: attribute,
    perception: valueSchema,
    mind: attribute,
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
    /** The name of a power group (a Type specialization) or of one power (a Trademark). */
    specialization: nameSchema.optional(),
    groups: z.array(z.enum(GROUPS)).max(GROUPS.length),
    powers: z.array(powerSchema).max(POWER_LIMIT),
    skills: z.array(skillSchema).max(SKILL_LIMIT),
    /** These skills were entered as adds, so their values change when their attributes change. */
    byAdds: z.array(nameSchema).max(MOST_SKILLS).optional(),
    weapons: z.array(weaponSchema).max(POWER_LIMIT),
    lastWeapon: nameSchema.optional(),
    /** `armour` is added to Toughness, and `armourMax` is the highest that the sum can be. */
    armour: valueSchema.optional(),
    armourMax: valueSchema.optional(),
    letGo: z.enum(LET_GO),

    /** The character's clock, in seconds. */
    time: count.multipleOf(ROUND_SECONDS),
    /** The active powers, oldest first. */
    active: z.array(activeSchema).max(POWER_LIMIT).refine(haveDistinctNames),
    penalty: tally,
    /** Whether the character has made a strain check since last resting for a whole minute. */
    strained: z.boolean(),
    /** The points of the strain check in this round of a fight, before any card, if there has been one. */
    strainInRound: boundedInt.optional(),
    /** Only a player's character has these, and only while the game uses the drama deck. */
    cards: heldCardsSchema.optional(),
    damage: damageSchema,
    effects: z.array(effectSchema.extend({ losesAdds: z.boolean().optional() })).max(EFFECT_LIMIT),
    turn: turnSchema.optional(),
    concentration: concentrationSchema.optional(),
    /** How many rounds in a row have passed with no power active. */
    idle: count,
    /** How many rounds in a row have passed with no power active and no new damage. */
    mending: count,
  })
  .refine(
    ({ active, powers, manipulation }) => active.every((power) => manipulation !== undefined && canRun(power, powers)),
    'an active power lacks its skill or its numbers',
  );
export type Sheet = z.infer<typeof sheetSchema>;

export function blankSheet(time: number): Sheet {
  return {
    ...USUAL_ATTRIBUTES,
    meditation: false,
    possibilities: 0,
    skillPoints: 0,
    ord: false,
    origin: 'native',
    ...USUAL_AXIOMS,
    groups: [],
    powers: [],
    skills: [],
    weapons: [],
    letGo: 'knockout',
    time,
    active: [],
    penalty: 0,
    strained: false,
    damage: { shock: 0, k: false, o: false, wounds: 0 },
    effects: [],
    idle: 0,
    mending: 0,
  };
}

export function resistanceTerm({ resistance, mind }: Sheet): Term {
  return resistance === undefined ? { label: 'Mind', value: mind } : { label: 'resistance', value: resistance };
}

export function powerOf(sheet: Sheet, name: string): Power {
  const power = named(sheet.powers, name);
  if (!power) throw new Refusal(`${name} is not on the sheet. Add it with /power torg, or buy it with /learn.`);
  return power;
}

export function totalShock({ shock, physicalShock = 0 }: Damage): number {
  return shock + physicalShock;
}

/** This rule has not been confirmed against the rulebook. */
export function knocksOut(damage: Damage, { mind, toughness }: Sheet): boolean {
  const { k, o, wounds, shock, physicalShock = 0 } = damage;
  const shocked = shock >= mind || physicalShock >= toughness || totalShock(damage) >= Math.max(mind, toughness);
  return (k && o) || shocked || wounds >= MOST_WOUNDS || damage.bledToDeath === true;
}

export function healthOf(sheet: Sheet): Health {
  const { k, o, wounds } = sheet.damage;
  if (isUnconscious(sheet)) return 'down';
  if (wounds > 0) return 'badly hurt';
  return k || o || totalShock(sheet.damage) > 0 ? 'hurt' : 'unhurt';
}

export function isDead({ damage }: Sheet): boolean {
  return damage.wounds >= MOST_WOUNDS || damage.bledToDeath === true;
}

export function isUnconscious(sheet: Sheet): boolean {
  return knocksOut(sheet.damage, sheet);
}

export function requireConscious(sheet: Sheet): void {
  if (isUnconscious(sheet))
    throw new Refusal('An unconscious character cannot act. Use /recover until they come round.');
}
