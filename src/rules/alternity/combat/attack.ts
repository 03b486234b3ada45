import { Refusal } from '../../../text/refusal.ts';
import { nth } from '../../dice.ts';
import type { Term } from '../../working.ts';
import { modifiers, sum } from '../../working.ts';
import { entryOf } from '../amounts.ts';
import { bonusSourcesOn, modifiersOn, ON } from '../bonuses.ts';
import type { Blow } from '../character/hit.ts';
import { armourPenalty, takeHit } from '../character/hit.ts';
import { check, skillCheckSpec, withSteps } from '../check.ts';
import type { Check } from '../events.ts';
import type { Weapon } from '../gear.ts';
import { bandOf, GRADES } from '../gear.ts';
import type { OpenReaction } from '../psionics/defence.ts';
import { lastResortOn, lower, offerWorst } from '../psionics/defence.ts';
import type { Target } from '../psionics/target.ts';
import { resistanceOf } from '../psionics/target.ts';
import type { Run } from '../run.ts';
import type { AlternityScene } from '../scene.ts';
import { runOn } from '../scene.ts';
import type { Sheet } from '../sheet.ts';
import { canAct, requireConscious } from '../sheet.ts';
import { standardOf } from '../skills.ts';
import { strengthOf } from '../steps.ts';

export interface AttackOptions {
  /** A granted one brings steps and damage of its own. */
  weapon: Weapon & { steps?: number; bonus?: number };
  steps?: number;
  range?: number;
}

/** By range band. */
const RANGE_STEPS: Record<string, number[]> = {
  'Modern Ranged Weapons-pistol': [-1, 1, 3],
  'Modern Ranged Weapons-rifle': [-1, 0, 1],
};

export function weaponsOf(sheet: Sheet): AttackOptions['weapon'][] {
  return [...sheet.weapons, ...bonusSourcesOn(sheet).flatMap(({ gives }) => gives?.weapon ?? [])];
}

export function isRanged({ range, skill }: Pick<Weapon, 'range' | 'skill'>): boolean {
  return range !== undefined || /Ranged|Heavy/.test(standardOf(skill).broad ?? '');
}

/** An unconscious target gives none. */
function resistanceTo(weapon: Weapon, target: Sheet): Term[] {
  if (!canAct(target)) return [];
  if (!isRanged(weapon)) return modifiers({ 'target’s Strength': resistanceOf(target.strength) });
  const steps = resistanceOf(target.dexterity);
  return modifiers({ 'target’s Dexterity': steps > 0 ? Math.max(0, steps - armourPenalty(target)) : steps });
}

function rangeSteps(sheet: Sheet, { weapon, range }: AttackOptions): Term[] {
  const { name, skill } = weapon;
  if (!weapon.range && range !== undefined) throw new Refusal(`${name} has no ranges. Leave out range:.`);
  const band = weapon.range ? bandOf(name, weapon.range, range) : 0;
  const steps = isRanged(weapon) ? (RANGE_STEPS[standardOf(skill).name]?.[band] ?? band) : 0;
  return [...modifiers({ range: steps }), ...(steps > 0 ? modifiersOn(bonusSourcesOn(sheet), [ON.range]) : [])];
}

export function attackCheck(run: Run, options: AttackOptions, target: Target | undefined, ordinal = 0): Check {
  const { sheet } = run;
  const { weapon, steps } = options;
  requireConscious(sheet);
  const trial = skillCheckSpec(sheet, 'attack', weapon.skill, isRanged(weapon) ? 'dexterity' : 'strength');
  const added = [
    ...(target ? resistanceTo(weapon, target.sheet) : []),
    ...rangeSteps(sheet, options),
    ...modifiers({ weapon: weapon.steps, situation: steps }),
  ];
  if (sheet.weapons.length > 0) sheet.lastWeapon = weapon.name;
  return check(
    run,
    { ...withSteps(trial, added, ON.actions, ON.attacks), target: target?.id, use: weapon.name },
    nth('attack', ordinal),
  );
}

export function blowOf(sheet: Sheet, weapon: AttackOptions['weapon'], strength: number): Blow {
  const { broad } = standardOf(weapon.skill);
  const natural = (on: string): Term[] => (broad === 'Unarmed Attack' ? modifiersOn(bonusSourcesOn(sheet), [on]) : []);
  const muscle = modifiers({ Strength: Math.max(-1, resistanceOf(sheet.strength)), rank: weapon.bonus });
  return {
    formula: entryOf(weapon.damage, strength),
    bonus: !isRanged(weapon) || broad === 'Athletics' ? [...muscle, ...natural(ON.unarmedDamage)] : undefined,
    type: weapon.type,
    firepower: GRADES[Math.max(GRADES.indexOf(weapon.firepower ?? 'ordinary'), sum(natural(ON.unarmedFirepower)))],
    amazing: strength === 3,
  };
}

/** Each attack in turn, with all its dice before the next one's. It spends no time. */
export function attack(
  scene: AlternityScene,
  attacks: readonly (AttackOptions & { attackerId: number; targetId?: number })[],
): void {
  const open: OpenReaction[] = [];
  for (const [index, { attackerId, targetId, ...options }] of attacks.entries()) {
    const earlier = attacks.slice(0, index);
    const target = targetId === undefined ? undefined : scene.character(targetId);
    const ordinal = earlier.filter((one) => one.attackerId === attackerId).length;
    const made = runOn(scene, attackerId, (run) => attackCheck(run, options, target, ordinal));
    if (!target) continue;
    const suffered = earlier.filter((one) => one.targetId === targetId).length;
    const degree = lastResortOn(scene, target.id, made, suffered, open);
    if (degree !== made.degree) lower(made, degree, true);
    const blow = {
      ...blowOf(scene.character(attackerId).sheet, options.weapon, strengthOf(degree)),
      ordinal: suffered,
    };
    if (strengthOf(degree) > 0) runOn(scene, target.id, (run) => takeHit(run, blow));
  }
  offerWorst(scene, open);
}
