import { z } from 'zod';
import { fold, NAME_LIMIT, named, nameSchema, textSchema } from '#text';
import { damagesSchema, ratingsSchema } from './amounts.ts';
import { modifierSchema, NOT_STEPS, ON } from './bonuses.ts';
import { BIOKINESIS as Biokinesis } from './catalogue/biokinesis.ts';
import { ESP } from './catalogue/esp.ts';
import { PSYCHOPORTATION as Psychoportation } from './catalogue/psychoportation.ts';
import { TELEKINESIS as Telekinesis } from './catalogue/telekinesis.ts';
import { TELEPATHY as Telepathy } from './catalogue/telepathy.ts';
import { DAMAGE_TYPES, rangeSchema } from './gear.ts';
import { type Ability, HIGHEST_COST, HIGHEST_RANK } from './skills.ts';
import { MANY, type Published, REMOVABLE, REVISABLE, type Use, usesAt } from './use.ts';

export const DISCIPLINE_NAMES = ['Biokinesis', 'ESP', 'Telekinesis', 'Telepathy', 'Psychoportation'] as const;
export type Discipline = (typeof DISCIPLINE_NAMES)[number];

export const DISCIPLINES: Record<Discipline, { ability: Ability; price: number }> = {
  Biokinesis: { ability: 'constitution', price: 6 },
  ESP: { ability: 'intelligence', price: 5 },
  Telekinesis: { ability: 'will', price: 6 },
  Telepathy: { ability: 'personality', price: 5 },
  Psychoportation: { ability: 'will', price: 7 },
};

/** A power's key in the published catalogue. A homemade power has no key. */
export const listedSchema = z.string().max(NAME_LIMIT).optional();

export const powerSchema = z.object({
  name: nameSchema,
  listed: listedSchema,
  discipline: z.enum(DISCIPLINE_NAMES),
  /** A power with no rank is rolled with its discipline's score. */
  rank: z.int().min(0).max(HIGHEST_RANK).optional(),
  /** In skill points. */
  price: z.int().min(1).max(HIGHEST_COST).optional(),
  /** In energy points. */
  cost: z.int().min(1).max(HIGHEST_COST).optional(),
  trained: z.boolean().optional(),
  extended: z.boolean().optional(),
  visual: z.boolean().optional(),
  // The fields below define a homemade power, or override parts of a published one.
  damage: damagesSchema.optional(),
  type: z.enum(DAMAGE_TYPES).optional(),
  range: rangeSchema.optional(),
  restore: damagesSchema.optional(),
  modifier: z.tuple([modifierSchema, modifierSchema, modifierSchema]).optional(),
  on: nameSchema.optional(),
  armour: ratingsSchema.optional(),
  text: textSchema.optional(),
  /** The fields that were set by hand on this sheet. The edition does not override them. */
  own: z.array(z.enum(REVISABLE)).max(REVISABLE.length).optional(),
  removed: z.array(z.enum(REMOVABLE)).max(REMOVABLE.length).optional(),
});
export type Power = z.infer<typeof powerSchema>;

const POWERS: Record<Discipline, Published[]> = { Biokinesis, ESP, Telekinesis, Telepathy, Psychoportation };
const PUBLISHED = DISCIPLINE_NAMES.flatMap((discipline) =>
  POWERS[discipline].map((power) => ({ ...power, listed: fold(power.name), discipline })),
);
const BY_KEY = new Map(PUBLISHED.map((power) => [power.listed, power]));

export const CATALOGUE: readonly Power[] = PUBLISHED.map(({ effect, uses, benefits, ...power }) => power);

export function publishedAs({ listed = '' }: Pick<Power, 'listed'>): Published | undefined {
  return BY_KEY.get(listed);
}

/** A power with a published name counts as homemade if its discipline differs from the book's. */
export function isOwnPower({ name, discipline }: Pick<Power, 'name' | 'discipline'>): boolean {
  return (named(CATALOGUE, name)?.discipline ?? discipline) !== discipline;
}

function withoutRemoved(published: Use, removed: Power['removed'] = []): Use {
  const use = { ...published };
  if (removed.includes('damage')) use.damage = undefined;
  if (removed.includes('range')) Object.assign(use, { range: undefined, farReaching: undefined });
  if (removed.includes('restore')) Object.assign(use, { restore: undefined, vigour: undefined });
  for (const side of ['user', 'target'] as const) {
    if (use[side] && removed.includes('modifier')) use[side] = { ...use[side], modifiers: undefined };
    if (use[side] && removed.includes('armour')) use[side] = { ...use[side], armour: undefined };
  }
  return use;
}

function ownEffect({ damage, type, range, restore, modifier, on = ON.checks, armour, text }: Partial<Power>): Use {
  const target = { modifiers: modifier && { [on]: modifier }, armour };
  const bonuses: Use = modifier || armour ? { target, lasts: 'scene', complete: true } : {};
  const isBenefit = (value: number): boolean => (NOT_STEPS.includes(on) ? value >= 0 : value <= 0);
  const helps = !damage && (restore || armour || modifier?.every(isBenefit));
  const aiming = { ...(helps && { orSelf: true }), ...((restore || helps) && { willing: true }) };
  const own: Use = { damage, type, range, restore, text, ...bonuses, ...aiming };
  return Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
}

/** Lists the uses available at the power's rank. A power with no rank counts as rank 1. */
export function usesOf(power: Partial<Power>): Use[] {
  const published = publishedAs(power);
  const uses = published && usesAt(published, power.rank || 1).map((use) => withoutRemoved(use, power.removed));
  const [first, ...others] = uses ?? [{ targets: MANY }];
  return [{ ...first, ...ownEffect(power) }, ...others];
}

export function usualUse(power: Partial<Power>): Use {
  return usesOf(power)[0] ?? {};
}

/** A discipline in the form of a power, so that it can be attempted or learnt. */
export function broadSkill(discipline: Discipline): Power {
  return { name: discipline, discipline, price: DISCIPLINES[discipline].price };
}

export function isBroadSkill(power: Power): boolean {
  return power.name === power.discipline;
}
