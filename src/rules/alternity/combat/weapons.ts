// A weapon in a character's hands: its skill, its ranges and its damage.

import { entryOf } from '#rules/alternity/amounts';
import { benefitsOf, benefitTerms } from '#rules/alternity/benefits';
import { bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import { UNARMED } from '#rules/alternity/catalogue/gear';
import { type Blow, SCATTER } from '#rules/alternity/character/hit';
import { type CheckSpec, skillCheckSpec } from '#rules/alternity/check';
import { type Edition, type RevisedWeapon, weaponInEdition } from '#rules/alternity/edition';
import { bandOf, GRADES, type Weapon } from '#rules/alternity/gear';
import { heldSkill } from '#rules/alternity/held-skills';
import { resistanceOf } from '#rules/alternity/resistance';
import type { Sheet } from '#rules/alternity/sheet';
import { sameSkill, standardOf } from '#rules/alternity/skills';
import { modifiers, sum, type Term } from '#rules/working';
import { Refusal, sameName } from '#text';

/** A weapon that a power grants has its own `steps` and damage `bonus`. `source` is the benefit that gives its damage. */
export type Wielded = RevisedWeapon & { steps?: number; bonus?: number; source?: string };

/** A thrown weapon's short, medium and long ranges in metres, as multiples of Strength. */
const THROWN = [1, 2, 4];

export function weaponsOf(sheet: Sheet): Wielded[] {
  return [...sheet.weapons, ...bonusSourcesOn(sheet).flatMap(({ gives }) => gives?.weapon ?? [])];
}

export function isBareHands({ name }: Weapon): boolean {
  return sameName(name, UNARMED.name);
}

/** Applies the edition and the character's benefits. Bare hands that were given their own damage keep it. */
export function wielded(sheet: Sheet, weapon: Wielded, edition: Edition): Wielded {
  const [body] = isBareHands(weapon) && weapon.damage === UNARMED.damage ? benefitsOf(sheet, edition, 'body') : [];
  if (body?.kind === 'body') return { ...weapon, damage: body.bareHands, source: body.label };
  return weaponInEdition(weapon, edition);
}

export function isRanged({ range, thrown, skill }: Pick<Weapon, 'range' | 'thrown' | 'skill'>): boolean {
  return range !== undefined || thrown === true || /Ranged|Heavy/.test(standardOf(skill).broad ?? '');
}

/** Returns 0 for short range, 1 for medium and 2 for long. A `typed` range wins over the target's `distance`. */
export function rangeBand({ strength }: Sheet, weapon: Weapon, typed?: number, distance?: number): number {
  const bands = weapon.thrown ? THROWN.map((times) => times * strength) : weapon.range;
  if (!bands && typed !== undefined) throw new Refusal(`${weapon.name} has no ranges. Leave out range:.`);
  return bands ? bandOf(weapon.name, bands, typed ?? distance) : 0;
}

/** An unarmed attack uses brawl or power martial arts, whichever the character is better at. */
export function weaponCheckSpec(sheet: Sheet, weapon: Weapon, edition: Edition): CheckSpec {
  const specialties = sameSkill(weapon.skill, 'Unarmed') ? ['brawl', 'power martial arts'] : [];
  const skills = specialties.filter((name) => heldSkill(sheet, name, edition));
  const specOf = (skill: string): CheckSpec =>
    skillCheckSpec({ sheet, edition }, 'attack', skill, isRanged(weapon) ? 'dexterity' : 'strength');
  return skills.map(specOf).sort((a, b) => b.score - a.score)[0] ?? specOf(weapon.skill);
}

export function blowOf(sheet: Sheet, weapon: Wielded, strength: number, edition: Edition, band = 0): Blow {
  const { broad } = standardOf(weapon.skill);
  const unarmed = (on: string): Term[] => (broad === 'Unarmed Attack' ? modifiersOn(bonusSourcesOn(sheet), [on]) : []);
  const toDamage = isBareHands(weapon) ? benefitTerms(sheet, edition, 'bareHandsDamage') : [];
  const toStayingUp = isBareHands(weapon) ? benefitTerms(sheet, edition, 'stayingUp') : [];
  const bonus = modifiers({ Strength: Math.max(-1, resistanceOf(sheet.strength)), rank: weapon.bonus });
  const addsStrength = !weapon.blast && (!isRanged(weapon) || broad === 'Athletics');
  const scatter = weapon.scatters ? (['short', undefined, 'long'] as const)[band] : undefined;
  const benefits = [...toDamage, ...(strength === 3 ? toStayingUp : [])];
  const counted = [weapon.source ?? [], scatter ? SCATTER[scatter] : [], benefits.map(({ label }) => label)].flat();
  return {
    counted: [...new Set(counted)],
    formula: entryOf(weapon.damage, strength),
    source: weapon.source,
    scatter,
    bonus: addsStrength ? [...bonus, ...unarmed(ON.unarmedDamage), ...toDamage] : undefined,
    type: weapon.type,
    firepower: GRADES[Math.max(GRADES.indexOf(weapon.firepower ?? 'ordinary'), sum(unarmed(ON.unarmedFirepower)))],
    amazing: strength === 3,
    stayingUp: toStayingUp.map(({ label, value }) => ({ label: `attacker’s ${label}`, value })),
  };
}
