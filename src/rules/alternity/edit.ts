import type { Dice } from '../dice.ts';
import { without, withPower } from '../names.ts';
import { Refusal } from '../refusal.ts';
import { isBroadSkill, type Power } from './disciplines.ts';
import { addFatigue, removeFatigue } from './fatigue.ts';
import { drop } from './maintain.ts';
import { begin, type Result, resolve } from './run.ts';
import { fatigueRating, maxPpOf, mostLastResorts, type Sheet } from './sheet.ts';

/** Changes numbers on the sheet. A full pool stays full, and nothing is left above its limit. */
export function revise(before: Sheet, changes: Partial<Sheet>): Result {
  const result = begin({ ...before, ...changes });
  const { sheet } = result;
  const most = mostLastResorts(sheet);
  if (sheet.lastResort > most) {
    throw new Refusal(
      `With Personality ${sheet.personality}, the most Last Resort points that a character holds is ${most}. Lower last-resort:, or raise personality:.`,
    );
  }
  sheet.pp = before.pp === maxPpOf(before) ? maxPpOf(sheet) : Math.min(sheet.pp, maxPpOf(sheet));
  removeFatigue(result, Math.max(0, sheet.fatigue - fatigueRating(sheet)));
  return result;
}

/** Records a drain, fatigue or rest from outside the psionics rules. */
export function adjust(
  sheet: Sheet,
  { pp = sheet.pp, fatigue = sheet.fatigue }: { pp?: number; fatigue?: number },
  dice: Dice,
): Result {
  if (pp > maxPpOf(sheet))
    throw new Refusal(`The pool holds ${maxPpOf(sheet)} points at most. /character alternity max-pp: raises that.`);
  if (fatigue > fatigueRating(sheet))
    throw new Refusal(`Fatigue stops at its rating. Give fatigue:${fatigueRating(sheet)} or less.`);
  return resolve({ ...sheet, pp }, dice, (run) => {
    if (fatigue > sheet.fatigue) addFatigue(run, fatigue - sheet.fatigue);
    else removeFatigue(run, sheet.fatigue - fatigue);
  });
}

/** Writes a broad skill, or a specialty and its broad skill, onto the sheet, free. */
export function writePower(sheet: Sheet, power: Power): Sheet {
  const disciplines = [...new Set([...sheet.disciplines, power.discipline])];
  return { ...sheet, disciplines, powers: isBroadSkill(power) ? sheet.powers : withPower(sheet, power) };
}

export function forget(sheet: Sheet, name: string): Sheet {
  const dependent = sheet.powers.find(({ discipline }) => discipline === name);
  if (dependent) throw new Refusal(`${dependent.name} needs the broad skill ${name}. Forget its specialties first.`);
  const disciplines = sheet.disciplines.filter((discipline) => discipline !== name);
  return { ...drop(sheet, name).sheet, disciplines, powers: without(sheet.powers, name) };
}
