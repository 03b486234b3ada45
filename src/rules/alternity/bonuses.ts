// The modifiers, armour and other bonuses that an active power gives. They never change the sheet's base numbers.

import { z } from 'zod';
import { type Effect, labelOf, MOST_MODIFIER } from '#rules/effects';
import type { Term } from '#rules/working';
import { NAME_LIMIT } from '#text';
import { armourSchema, weaponSchema } from './gear.ts';
import { HIGHEST_SCORE, sameSkill } from './skills.ts';

/** A modifier to one of these changes that number directly, instead of adding steps to a check. */
const NUMBERS = {
  actionScore: 'action check score',
  actionCount: 'actions a round',
  unarmedDamage: 'unarmed damage',
  unarmedFirepower: 'unarmed firepower',
  attitude: 'attitude',
} as const;
export const NOT_STEPS: readonly string[] = Object.values(NUMBERS);

/** What a modifier can apply to, besides a skill or an ability. */
export const ON = {
  checks: 'all checks',
  /** Attacks, skill checks and powers, but not rolls that are forced on the character. */
  actions: 'other actions',
  attacks: 'attacks',
  actionChecks: 'action checks',
  social: 'social skills',
  /** The powers that a Mind Shield hinders. */
  intrusions: 'intruding powers',
  range: 'range penalties',
  automatic: 'automatic weapons',
  shotgun: 'shotguns',
  ...NUMBERS,
} as const;

/** The kinds of harm that a power can absorb. `tiring` covers only fatigue caused by another character's power. */
const ABSORBED = ['mind', 'tiring', 'attitude', 'fatigue'] as const;
export type Absorbed = (typeof ABSORBED)[number];
const RESORTS = ['defence', 'attack', 'any'] as const;
export type Resort = (typeof RESORTS)[number];

export const modifierSchema = z.int().min(-MOST_MODIFIER).max(MOST_MODIFIER);
const modifierOnSchema = z.object({ on: z.string().max(NAME_LIMIT), value: modifierSchema });
const ratesSchema = z.partialRecord(z.enum(ABSORBED), z.int().min(1).max(9));

export const bonusesSchema = z.object({
  modifiers: z.array(modifierOnSchema).max(10).optional(),
  /** The modifiers count only against the character with this id. */
  against: z.int().optional(),
  armour: armourSchema.optional(),
  weapon: weaponSchema.extend({ steps: modifierSchema, bonus: modifierSchema }).optional(),
  /** A skill score that the power grants, as Guidance does. /check rolls it under the power's name. */
  score: z.int().min(1).max(HIGHEST_SCORE).optional(),
  lastResorts: z.array(z.enum(RESORTS)).max(2).optional(),
  /** The power spends these `points` to absorb harm. `rates` gives the cost per point of harm. */
  pool: z.object({ points: z.int().min(0).max(999), rates: ratesSchema }).optional(),
});
export type Bonuses = z.infer<typeof bonusesSchema>;

/** A running power or an effect. */
export type BonusSource = Effect & { gives?: Bonuses; starting?: boolean };

/**
 * The powers and effects that apply now. If two effects come from the same power, only the newer counts.
 * A secret effect never replaces a public one, because players would see the public one vanish.
 */
export function bonusSourcesOn(sheet: Record<'active' | 'effects', readonly BonusSource[]>): BonusSource[] {
  const begun = sheet.effects.filter(({ gives, starting }) => gives && !starting);
  const newest = begun.filter(
    (one) => one === begun.findLast(({ name, unseen }) => name === one.name && unseen === one.unseen),
  );
  return [...sheet.active.filter(({ starting }) => !starting), ...newest];
}

export function modifiersOn(sources: readonly BonusSource[], things: readonly string[], target?: number): Term[] {
  return sources.flatMap(({ gives: { modifiers = [], against } = {}, ...source }) => {
    const applies = against === undefined || against === target;
    const matching = modifiers.filter(({ on, value }) => value !== 0 && things.some((thing) => sameSkill(thing, on)));
    const label = labelOf(source);
    // A secret power's modifier is listed for every target, as 0 where it does not apply. Listing it for only one
    // target would tell players who that target is.
    if (source.unseen || source.covert)
      return matching.map(({ value }) => ({ label, value: applies ? value : 0, unseen: true }));
    return applies ? matching.map(({ value }) => ({ label, value })) : [];
  });
}
