import type { Dice } from '../dice.ts';
import { sum } from '../working.ts';
import { costOf } from './activate.ts';
import type { Trial } from './check.ts';
import type { Power } from './disciplines.ts';
import { freeRounds, isShield, keepsRunning, upkeepPeriod } from './duration.ts';
import type { CheckKind, Event } from './events.ts';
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

/** Dice that give the activation this d20 and this sum of situation dice. All others show 1. */
function showing(control: number, situation: number, count: number): Dice {
  let [left, dice] = [situation, count];
  const roll = (sides: number, purpose: string): number => {
    if (purpose !== 'situation of activation') return purpose === 'activation' ? control : 1;
    const face = Math.min(sides, left - --dice);
    left -= face;
    return face;
  };
  return { roll, spentOn: () => [] };
}

/** Each degree that the trial can have, with its chance and dice that give it. */
function waysOf({ score, steps }: Trial): Map<Degree, { chance: number; dice: Dice }> {
  const step = sum(steps);
  const { sign, count, sides } = situationAt(step);
  const ways: ReturnType<typeof waysOf> = new Map();
  for (const [situation, chance] of sumsOf(count, sides).entries()) {
    for (let control = 1; chance > 0 && control <= 20; control++) {
      const degree = degreeOf(score, step, control, control + sign * situation);
      const way = ways.get(degree) ?? { chance: 0, dice: showing(control, situation, count) };
      ways.set(degree, { ...way, chance: way.chance + chance / 20 });
    }
  }
  return ways;
}

function trialIn(events: readonly Event[], kind: CheckKind): Trial | undefined {
  const found = events.filter((event) => event.type === 'check' && !event.veiled).find((event) => event.kind === kind);
  return found && { kind, skill: found.skill, score: found.score, steps: found.steps };
}

/** Plays the real attempt once for each degree. `play` rolls for a line of sight only if it `looks`. */
export function oddsOf(play: (dice: Dice, looks: boolean) => Event[]): Odds {
  const ones: Dice = { roll: () => 1, spentOn: () => [] };
  const [looking, trial] = [trialIn(play(ones, true), 'sight'), trialIn(play(ones, false), 'activation')];
  if (!trial) throw new Error('the attempt made no check');
  const sight = looking
    ? [...waysOf(looking)].reduce((all, [degree, { chance }]) => all + (strengthOf(degree) > 0 ? chance : 0), 0)
    : 1;
  const degrees = Object.fromEntries(DEGREES.map((degree) => [degree, 0])) as Chances;
  const odds: Odds = { trial, sight, degrees, success: 0, expectedCost: 0, overdraft: 0 };
  for (const [degree, way] of waysOf(trial)) {
    const chance = sight * way.chance;
    const { cost = 0, overdraft = 0 } = play(way.dice, false).find((event) => event.type === 'cost') ?? {};
    degrees[degree] = chance;
    odds.expectedCost += chance * cost;
    if (strengthOf(degree) > 0) odds.success += chance;
    if (overdraft > 0) odds.overdraft += chance;
  }
  return odds;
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
export function enduranceOf(sheet: Sheet, power: Power): Endurance | undefined {
  if (!keepsRunning(power) || isShield(power)) return undefined;
  const pp = Math.max(0, sheet.pp - costOf(power, 'ordinary'));
  return {
    free: freeRounds(power, 'ordinary'),
    period: upkeepPeriod(sheet, power),
    pp,
    payments: Math.max(0, pp - sheet.floor),
  };
}
