// The steps that a target adds to a check without rolling, and the armour that hinders it.

import { labelOf } from '#rules/effects';
import { modifiers, sum, type Term } from '#rules/working';
import { capital, type Named } from '#text';
import { benefitsOf, benefitTerms, takingAtMost } from './benefits.ts';
import { bonusSourcesOn } from './bonuses.ts';
import { RESISTED_BY } from './book-skills.ts';
import type { Edition } from './edition.ts';
import type { Armour } from './gear.ts';
import { canAct, type Sheet } from './sheet.ts';
import { type Ability, sameSkill, standardOf } from './skills.ts';

/** Resistance starts at −2 steps, and rises by one at each of these ability scores. */
const STEPS_FROM = [5, 7, 11, 13, 15, 17, 19];

export function resistanceOf(ability: number): number {
  return STEPS_FROM.filter((least) => ability >= least).length - 2;
}

/** In the order in which they are rolled: what is worn, the body's own, and what powers give. */
export function armourLayers(sheet: Sheet, edition: Edition): (Armour & Named)[] {
  const natural = benefitsOf(sheet, edition, 'body').flatMap((row) =>
    row.kind === 'body' && row.armour ? { name: `${row.label} hide`, ratings: row.armour } : [],
  );
  // A sheet may have the body's own armour written on it, which must not be rolled twice.
  const isWorn = !natural.some(({ ratings }) => ratings === sheet.armour?.ratings);
  const worn = sheet.armour && isWorn ? [{ ...sheet.armour, name: sheet.armour.name ?? 'armour' }] : [];
  const granted = bonusSourcesOn(sheet).flatMap((source) =>
    source.gives?.armour ? { ...source.gives.armour, name: labelOf(source) } : [],
  );
  return [...worn, ...natural, ...granted];
}

/** Armour's penalty, less the benefits that ease it. The terms come to `most` at most. */
export function armourPenalty(sheet: Sheet, edition: Edition, most = Infinity): Term[] {
  const whole = armourLayers(sheet, edition).reduce((total, { penalty = 0 }) => total + penalty, 0);
  if (whole === 0) return [];
  const easing = takingAtMost(whole, benefitTerms(sheet, edition, 'armourPenalty'));
  const felt = Math.min(most, whole);
  return [...modifiers({ armour: felt }), ...takingAtMost(felt - (whole + sum(easing)), easing)];
}

/** Armour's penalty comes off a positive Dexterity resistance, as far as 0. */
export function resistanceWith(ability: Ability, sheet: Sheet, edition: Edition): Term[] {
  const name = capital(ability);
  const benefits = benefitTerms(sheet, edition, 'resist', [name]);
  const own = [...modifiers({ [name]: resistanceOf(sheet[ability]) }), ...benefits];
  const penalty = ability === 'dexterity' ? armourPenalty(sheet, edition, Math.max(0, sum(own))) : [];
  const terms = [...own, ...penalty.map(({ label, value }) => ({ label, value: -value }))];
  return terms.map(({ label, value }) => ({ label: `target’s ${label}`, value, ofOpponent: true }));
}

/** Only the alert resist attacks and skills. Their Will resists a power even while they are out. */
export function resistanceIfAlert(ability: Ability, sheet: Sheet, edition: Edition): Term[] {
  return canAct(sheet) && !sheet.comingRound ? resistanceWith(ability, sheet, edition) : [];
}

export function resistedBy(skill: string, edition: Edition): Ability | undefined {
  const { name, broad } = standardOf(skill);
  const isListed = (ability: keyof typeof RESISTED_BY): boolean =>
    RESISTED_BY[ability].some((listed) => listed === broad || sameSkill(listed, name));
  return edition === 'aaa' ? (['intelligence', 'will'] as const).find(isListed) : undefined;
}
