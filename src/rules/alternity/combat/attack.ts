import { beginAction } from '#rules/acting';
import { entryOf } from '#rules/alternity/amounts';
import { bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import { armourPenalty, type Blow, takeHit } from '#rules/alternity/character/hit';
import { type CheckSpec, check, mayTry, skillCheckSpec, withSteps } from '#rules/alternity/check';
import type { Check } from '#rules/alternity/events';
import { bandOf, GRADES, type Weapon } from '#rules/alternity/gear';
import { heldSkill } from '#rules/alternity/held-skills';
import { lastResortOn, lower, type OpenReaction, offerWorst } from '#rules/alternity/psionics/defence';
import { coverSteps, hardest, resistanceOf, type Target, targetOf } from '#rules/alternity/psionics/target';
import type { Run } from '#rules/alternity/run';
import { type Alternity, type AlternityScene, runOn } from '#rules/alternity/scene';
import { canAct, isDead, requireConscious, type Sheet } from '#rules/alternity/sheet';
import { sameSkill, standardOf } from '#rules/alternity/skills';
import { strengthOf } from '#rules/alternity/steps';
import { able, living } from '#rules/combat';
import { nth } from '#rules/dice';
import { effectOfKind, withoutKinds } from '#rules/effects';
import { paired } from '#rules/fight/pairs';
import type { Character } from '#rules/state';
import { modifiers, ofOpponent, sum, type Term } from '#rules/working';
import { Refusal } from '#text/refusal';

export interface AttackOptions {
  /** A weapon that a power grants has its own steps and damage bonus. */
  weapon: Weapon & { steps?: number; bonus?: number };
  steps?: number;
  range?: number;
}

/** The modifiers at short, medium and long range, keyed by weapon skill. */
const RANGE_STEPS = new Map([
  ['Modern Ranged Weapons-pistol', [-1, 1, 3]],
  ['Modern Ranged Weapons-SMG', [-1, 1, 3]],
  ['Modern Ranged Weapons-rifle', [-1, 0, 1]],
  ['Heavy Weapons-direct fire', [-1, 0, 1]],
]);
const USUAL_RANGE_STEPS = [-1, 1, 2];
/** A thrown weapon's short, medium and long ranges in metres, as multiples of Strength. */
const THROWN = [1, 2, 4];

export function weaponsOf(sheet: Sheet): AttackOptions['weapon'][] {
  return [...sheet.weapons, ...bonusSourcesOn(sheet).flatMap(({ gives }) => gives?.weapon ?? [])];
}

export function isRanged({ range, thrown, skill }: Pick<Weapon, 'range' | 'thrown' | 'skill'>): boolean {
  return range !== undefined || thrown === true || /Ranged|Heavy/.test(standardOf(skill).broad ?? '');
}

function resistanceTo(weapon: Weapon, target: Sheet): Term[] {
  if (!canAct(target)) return [];
  if (!isRanged(weapon)) return modifiers({ 'target’s Strength': resistanceOf(target.strength) });
  const steps = resistanceOf(target.dexterity);
  return modifiers({ 'target’s Dexterity': steps > 0 ? Math.max(0, steps - armourPenalty(target)) : steps });
}

function rangeSteps(sheet: Sheet, { weapon, range }: AttackOptions, target: Target | undefined): Term[] {
  const { name, skill } = weapon;
  const bands = weapon.thrown ? THROWN.map((times) => times * sheet.strength) : weapon.range;
  if (!bands && range !== undefined) throw new Refusal(`${name} has no ranges. Leave out range:.`);
  const band = bands ? bandOf(name, bands, range ?? target?.distance) : 0;
  const stepsByBand = RANGE_STEPS.get(standardOf(skill).name) ?? USUAL_RANGE_STEPS;
  const steps = isRanged(weapon) ? (stepsByBand[band] ?? 0) : 0;
  return [...modifiers({ range: steps }), ...(steps > 0 ? modifiersOn(bonusSourcesOn(sheet), [ON.range]) : [])];
}

function stepsAgainst(sheet: Sheet, options: AttackOptions, target: Target): Term[] {
  const { weapon } = options;
  return [
    ...ofOpponent([
      ...resistanceTo(weapon, target.sheet),
      ...modifiers({ dodge: effectOfKind(target.sheet, 'dodging')?.defence }),
    ]),
    ...(isRanged(weapon) ? coverSteps(target) : []),
    ...rangeSteps(sheet, options, target),
  ];
}

/** An unarmed attack uses brawl or power martial arts, whichever the character is better at. */
export function weaponCheckSpec(sheet: Sheet, weapon: Weapon): CheckSpec {
  const skills = sameSkill(weapon.skill, 'Unarmed')
    ? ['brawl', 'power martial arts'].filter((name) => heldSkill(sheet, name))
    : [];
  const specOf = (skill: string): CheckSpec =>
    skillCheckSpec(sheet, 'attack', skill, isRanged(weapon) ? 'dexterity' : 'strength');
  return skills.map(specOf).sort((a, b) => b.score - a.score)[0] ?? specOf(weapon.skill);
}

/** Rolls one check against the hardest target. The check uses up any bonus from aiming. */
export function attackCheck(run: Run, options: AttackOptions, targets: readonly Target[], ordinal = 0): Check {
  const { sheet } = run;
  const { weapon, steps } = options;
  requireConscious(sheet);
  if (standardOf(weapon.skill).trained && !mayTry(sheet, weapon.skill))
    throw new Refusal(`${weapon.name} needs a rank in ${weapon.skill}. Add one with /skill, or pick another weapon.`);
  const added = [
    ...(targets.length > 0
      ? hardest(targets.map((target) => stepsAgainst(sheet, options, target)))
      : rangeSteps(sheet, options, undefined)),
    ...modifiers({
      accuracy: weapon.accuracy,
      weapon: weapon.steps,
      aim: effectOfKind(sheet, 'aiming') && -1,
      situation: steps,
    }),
  ];
  if (sheet.weapons.length > 0) sheet.lastWeapon = weapon.name;
  sheet.effects = withoutKinds(sheet.effects, 'aiming');
  const trial = withSteps(weaponCheckSpec(sheet, weapon), added, ON.actions, ON.attacks);
  const target = targets.length === 1 ? targets[0]?.id : undefined;
  return check(run, { ...trial, target, use: weapon.name }, nth('attack', ordinal));
}

export function blowOf(sheet: Sheet, weapon: AttackOptions['weapon'], strength: number): Blow {
  const { broad } = standardOf(weapon.skill);
  const unarmed = (on: string): Term[] => (broad === 'Unarmed Attack' ? modifiersOn(bonusSourcesOn(sheet), [on]) : []);
  const bonus = modifiers({ Strength: Math.max(-1, resistanceOf(sheet.strength)), rank: weapon.bonus });
  const addsStrength = !weapon.blast && (!isRanged(weapon) || broad === 'Athletics');
  return {
    formula: entryOf(weapon.damage, strength),
    bonus: addsStrength ? [...bonus, ...unarmed(ON.unarmedDamage)] : undefined,
    type: weapon.type,
    firepower: GRADES[Math.max(GRADES.indexOf(weapon.firepower ?? 'ordinary'), sum(unarmed(ON.unarmedFirepower)))],
    amazing: strength === 3,
  };
}

/** Each attack deals its damage before the next is rolled. A blast is one attack on every target. No time passes. */
export function attack(scene: AlternityScene, arm: (who: Character<Alternity>) => AttackOptions): void {
  const attackers = able(scene, canAct);
  const victims = living(scene, 'targets', isDead).map(({ id }) => id);
  const blasting = attackers.filter((who) => arm(who).weapon.blast);
  const others = attackers.filter((who) => !blasting.includes(who));
  const fight = scene.read('fight');
  if (fight && blasting.length === 0 && victims.length > attackers.length)
    throw new Refusal('In a fight, an attack is one action at one target, unless it is a blast. Name fewer.');
  const single = paired(others, victims).slice(0, fight ? others.length : undefined);
  const attacks = [
    ...blasting.map((who) => ({ who, targetIds: victims })),
    ...single.map(([who, id]) => ({ who, targetIds: id === undefined ? [] : [id] })),
  ];
  // Check every range first, so that any refusal comes before the first die is drawn.
  for (const { who, targetIds } of attacks)
    for (const id of targetIds) rangeSteps(who.sheet, arm(who), targetOf(who, scene.character(id)));
  for (const who of attackers) beginAction(scene, who);

  const open: OpenReaction[] = [];
  for (const [index, { who, targetIds }] of attacks.entries()) {
    const earlier = attacks.slice(0, index);
    const options = arm(who);
    const targets = targetIds.map((id) => targetOf(who, scene.character(id)));
    const attacksMade = earlier.filter((one) => one.who === who).length;
    const made = runOn(scene, who.id, (run) => attackCheck(run, options, targets, attacksMade));
    for (const id of targetIds) {
      const ordinal = earlier.filter((one) => one.targetIds.includes(id)).length;
      const degree = lastResortOn(scene, id, made, ordinal, open);
      if (degree !== made.degree) lower(made, degree, targetIds.length === 1);
      const dealt = blowOf(scene.character(who.id).sheet, options.weapon, strengthOf(degree));
      const blow = { ordinal, attackers: attackers.length > 1 ? [who.id] : undefined, ...dealt };
      if (strengthOf(degree) > 0) runOn(scene, id, (run) => takeHit(run, blow));
    }
  }
  offerWorst(scene, open);
}
