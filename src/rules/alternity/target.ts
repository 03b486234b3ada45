import type { Dice } from '../dice.ts';
import { modifiers, type Term } from '../working.ts';
import { traitsOf } from './disciplines.ts';
import { addFatigue } from './fatigue.ts';
import { endPowers, type Result, resolve } from './run.ts';
import type { Running, Sheet } from './sheet.ts';
import { strengthOf } from './steps.ts';

/** Another character, at whom a power is aimed. */
export interface Target {
  id: number;
  sheet: Sheet;
  willing?: boolean;
}

/** Each of these Will scores is worth a step more than the one below it, from -2. */
const WILL_STEPS_FROM = [5, 7, 11, 13, 15, 17, 19];
const RANKS_PER_STEP = 4;

/** What a mind adds to any power aimed at it against its will. */
export function passiveSteps(sheet: Sheet): Term[] {
  return modifiers({
    'target’s Will': WILL_STEPS_FROM.filter((least) => sheet.will >= least).length - 2,
    'target’s Resolve': Math.floor(sheet.resolveMental / RANKS_PER_STEP),
  });
}

function shieldsAgainst(sheet: Sheet, power: string): Running[] {
  return traitsOf(power).shielded ? sheet.running.filter(({ name }) => traitsOf(name).effect === 'shield') : [];
}

export function stepsFrom({ sheet, willing }: Target, power: string): Term[] {
  const shields = shieldsAgainst(sheet, power).map(({ name, degree }) => ({ label: name, value: strengthOf(degree) }));
  return [...(willing ? [] : passiveSteps(sheet)), ...shields];
}

/** What a success of this strength does to the target's own sheet. */
export function affect(sheet: Sheet, power: string, strength: number, dice: Dice): Result {
  return resolve(sheet, dice, (run) => {
    if (strength > 0) endPowers(run, shieldsAgainst(run.sheet, power), 'pierced');
    if (traitsOf(power).effect === 'tire') addFatigue(run, strength);
  });
}
