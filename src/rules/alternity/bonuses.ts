// What a power gives while it lasts: a modifier, armour, a pool or a grant. Checks read these, and no base number changes.

import { z } from 'zod';
import { labelOf, MOST_MODIFIER } from '#rules/effects';
import type { Term } from '#rules/working';
import { NAME_LIMIT, type Named } from '#text/names';
import { armourSchema, weaponSchema } from './gear.ts';
import { HIGHEST_SCORE, sameSkill } from './skills.ts';

/** What a modifier can be on, besides a skill or an ability. */
export const ON = {
  checks: 'all checks',
  /** Attacks, skill checks and powers, and no roll that is forced on the character. */
  actions: 'other actions',
  attacks: 'attacks',
  actionChecks: 'action checks',
  social: 'social skills',
  /** Those that a Mind Shield hinders. */
  intrusions: 'intruding powers',
  range: 'range penalties',
  // These are not steps.
  actionScore: 'action check score',
  actionCount: 'actions a round',
  unarmedDamage: 'unarmed damage',
  unarmedFirepower: 'unarmed firepower',
  attitude: 'attitude',
} as const;

export const NOT_STEPS: readonly string[] = [
  ON.actionScore,
  ON.actionCount,
  ON.unarmedDamage,
  ON.unarmedFirepower,
  ON.attitude,
];

/** `tiring` is fatigue from another's power. */
const ABSORBED = ['mind', 'tiring', 'attitude', 'fatigue'] as const;
export type Absorbed = (typeof ABSORBED)[number];
const RESORTS = ['defence', 'attack', 'any'] as const;
export type Resort = (typeof RESORTS)[number];

const small = z.int().min(-MOST_MODIFIER).max(MOST_MODIFIER);

export const bonusesSchema = z.object({
  modifiers: z
    .array(z.object({ on: z.string().max(NAME_LIMIT), value: small }))
    .max(10)
    .optional(),
  /** The modifiers count only against the character with this id. */
  against: z.int().optional(),
  armour: armourSchema.optional(),
  weapon: weaponSchema.extend({ steps: small, bonus: small }).optional(),
  /** The score of a helper, who is rolled under the power's name. */
  score: z.int().min(1).max(HIGHEST_SCORE).optional(),
  lastResorts: z.array(z.enum(RESORTS)).max(2).optional(),
  /** `rates` are the points that it takes to stop one point of each kind. */
  pool: z
    .object({ points: z.int().min(0).max(999), rates: z.partialRecord(z.enum(ABSORBED), z.int().min(1).max(9)) })
    .optional(),
});
export type Bonuses = z.infer<typeof bonusesSchema>;

/** A running power, or an effect. */
export interface BonusSource extends Named {
  gives?: Bonuses;
  unseen?: boolean;
  covert?: boolean;
  dueIn?: number;
  starting?: boolean;
}

/** Two psychics' uses of one power do not add up: the newer counts while both last. */
export function bonusSourcesOn(sheet: {
  active: readonly BonusSource[];
  effects: readonly BonusSource[];
}): BonusSource[] {
  const begun = sheet.effects.filter(({ gives, starting }) => gives && !starting);
  const newest = begun.filter(
    (one) => one === begun.findLast(({ name, unseen }) => name === one.name && unseen === one.unseen),
  );
  return [...sheet.active.filter(({ starting }) => !starting), ...newest];
}

/** A term for each modifier that is on one of these things. */
export function modifiersOn(sources: readonly BonusSource[], things: readonly string[], target?: number): Term[] {
  return sources.flatMap(({ gives: { modifiers = [], against } = {}, ...source }) => {
    const applies = against === undefined || against === target;
    const matching = modifiers.filter(({ on, value }) => value !== 0 && things.some((thing) => sameSkill(thing, on)));
    const label = labelOf(source);
    // A secret power hides the steps against everyone, or the card would tell whom it is aimed at.
    if (source.unseen || source.covert)
      return matching.map(({ value }) => ({ label, value: applies ? value : 0, unseen: true }));
    return applies ? matching.map(({ value }) => ({ label, value })) : [];
  });
}
