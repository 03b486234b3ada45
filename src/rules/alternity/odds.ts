import { sum } from '../working.ts';
import { type Attempt, activationTrial, costOf, requireAllowed, sightTrial } from './activate.ts';
import type { Trial } from './check.ts';
import { freeRounds, isShield, keepsRunning, upkeepPeriod } from './duration.ts';
import type { Sheet } from './sheet.ts';
import { DEGREES, type Degree, degreeOf, situationAt, strengthOf } from './steps.ts';

export type Chances = Record<Degree, number>;

export interface Odds {
  trial: Trial;
  /** The chance of getting a line of sight, and so of making the attempt at all. */
  sight: number;
  degrees: Chances;
  success: number;
  expectedCost: number;
  overdraft: number;
}

/** The chance of each sum of `count` dice, indexed by the sum. */
function sumsOf(count: number, sides: number): number[] {
  let chances = [1];
  for (let die = 0; die < count; die++) {
    const before = chances;
    chances = Array.from({ length: before.length + sides }, (_, total) =>
      before.slice(Math.max(0, total - sides), total).reduce((all, chance) => all + chance / sides, 0),
    );
  }
  return chances;
}

function chancesOf({ score, steps }: Trial, weight: number): Chances {
  const step = sum(steps);
  const { sign, count, sides } = situationAt(step);
  const chances: Chances = { 'critical-failure': 0, failure: 0, ordinary: 0, good: 0, amazing: 0 };
  for (const [situation, chance] of sumsOf(count, sides).entries()) {
    for (let control = 1; control <= 20; control++) {
      chances[degreeOf(score, step, control, control + sign * situation)] += (weight * chance) / 20;
    }
  }
  return chances;
}

function expected(chances: Chances, value: (degree: Degree) => number): number {
  return DEGREES.reduce((total, degree) => total + chances[degree] * value(degree), 0);
}

function successIn(chances: Chances): number {
  return expected(chances, (degree) => Number(strengthOf(degree) > 0));
}

export function oddsOf(sheet: Sheet, attempt: Attempt): Odds {
  requireAllowed(sheet, attempt);
  const looking = sightTrial(sheet, attempt);
  const sight = looking ? successIn(chancesOf(looking, 1)) : 1;
  const trial = activationTrial(sheet, attempt);
  const degrees = chancesOf(trial, sight);
  return {
    trial,
    sight,
    degrees,
    success: successIn(degrees),
    expectedCost: expected(degrees, (degree) => costOf(attempt.power, degree)),
    overdraft: expected(degrees, (degree) => Number(costOf(attempt.power, degree) > sheet.pp)),
  };
}

export interface Endurance {
  /** Rounds until the first payment, and between payments. */
  free: number;
  period: number;
  /** Points after the check, and how many of them upkeep may take. */
  pp: number;
  payments: number;
}

/** How long an Ordinary success could be kept up by itself, if the power has upkeep. */
export function enduranceOf(sheet: Sheet, { power }: Attempt): Endurance | undefined {
  if (!keepsRunning(power) || isShield(power.name)) return undefined;
  const pp = Math.max(0, sheet.pp - costOf(power, 'ordinary'));
  return {
    free: freeRounds(power.name, 'ordinary'),
    period: upkeepPeriod(sheet, power.name),
    pp,
    payments: Math.max(0, pp - sheet.floor),
  };
}
