import { begin } from '#rules/working';
import { named, Refusal, without, withPower } from '#text';
import { isWorse, setDamage } from './character/damage.ts';
import { withSkillsFollowing } from './character/skills.ts';
import { type Power, requireRating } from './power.ts';
import { drop } from './psionics/upkeep.ts';
import { endPowers, type Result } from './scene.ts';
import { blankSheet, type Damage, type Sheet } from './sheet.ts';

export function revise(sheet: Sheet, changes: Partial<Sheet>): Result {
  const result: Result = begin(withSkillsFollowing(sheet, changes));
  if (result.sheet.ord && result.sheet.possibilities > 0)
    throw new Refusal('An Ord has no Possibilities. Give possibilities:0, or ord:false.');
  if (result.sheet.manipulation === undefined) endPowers(result, result.sheet.active, 'dropped');
  setDamage(result, sheet.damage);
  return result;
}

/** Sets damage or the strain penalty by hand. If the damage increases, first aid may be tried again. */
export function adjust(sheet: Sheet, changes: Partial<Damage & { penalty: number }>): Result {
  const { penalty = sheet.penalty, ...damage } = changes;
  const result: Result = begin({ ...sheet, penalty });
  const mayRevive = damage.wounds !== undefined || damage.physicalShock !== undefined;
  const now = { ...sheet.damage, ...damage };
  if (mayRevive) now.bledToDeath = undefined;
  if (isWorse(now, sheet.damage)) now.treated = undefined;
  setDamage(result, now);
  return result;
}

export function fresh(sheet: Sheet): Sheet {
  const { active, penalty, strained, damage, effects } = blankSheet(sheet.time);
  const ofRound = { turn: undefined, concentration: undefined, strainInRound: undefined };
  return { ...sheet, active, penalty, strained, damage, effects, ...ofRound };
}

/** Adds a power at no cost. If the character has none of the power's groups, the first group is added too. */
export function writePower(sheet: Sheet, power: Power): Sheet {
  if (named(sheet.active, power.name)?.state === 'in-use') requireRating(power);
  const known = power.groups.some((group) => sheet.groups.includes(group));
  const groups = known ? sheet.groups : [...sheet.groups, ...power.groups.slice(0, 1)];
  return { ...sheet, powers: withPower(sheet, power), groups };
}

export function forget(sheet: Sheet, name: string): Sheet {
  return { ...drop(sheet, name).sheet, powers: without(sheet.powers, name) };
}
