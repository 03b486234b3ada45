import type { Dice } from '../dice.ts';
import { modifiers, type Term } from '../working.ts';
import { type Listed, traitsOf } from './disciplines.ts';
import { isShield } from './duration.ts';
import { addFatigue } from './fatigue.ts';
import { endPowers, type Result, resolve } from './run.ts';
import type { Running, Sheet } from './sheet.ts';
import { strengthOf } from './steps.ts';
import { ROUND_SECONDS } from './time.ts';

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

/** `time` is the attacker's. A target whose clock is behind may still show a shield that has faded by then. */
function shieldsAgainst(sheet: Sheet, power: Listed, time: number): Running[] {
  if (!traitsOf(power).shielded) return [];
  return sheet.running.filter((shield) => isShield(shield) && sheet.time + shield.dueIn * ROUND_SECONDS > time);
}

export function stepsFrom({ sheet, willing }: Target, power: Listed, time: number): Term[] {
  const shields = shieldsAgainst(sheet, power, time).map(({ name, degree }) => ({
    label: name,
    value: strengthOf(degree),
  }));
  return [...(willing ? [] : passiveSteps(sheet)), ...shields];
}

export interface Impact {
  power: Listed;
  /** 0 for a failure. */
  strength: number;
  time: number;
}

/** What an attempt does to the target's own sheet. */
export function affect(sheet: Sheet, { power, strength, time }: Impact, dice: Dice): Result {
  return resolve(sheet, dice, (run) => {
    if (strength > 0) endPowers(run, shieldsAgainst(run.sheet, power, time), 'pierced');
    if (traitsOf(power).effect === 'tire') addFatigue(run, strength);
  });
}
