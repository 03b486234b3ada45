// Predicts how an attempt to activate a power will go, and what its strain will do.

import type { Dice } from '#rules/dice';
import { roundsToLapse } from '#rules/effects';
import { type BonusOdds, bonusOdds, totalChance } from '#rules/torg/bonus-odds';
import { discountFor, keepsConcentrating } from '#rules/torg/character/concentration';
import { personalDifficulty } from '#rules/torg/character/skills';
import type { Event } from '#rules/torg/events';
import type { Hit } from '#rules/torg/hit';
import { checksIn, rollBonus } from '#rules/torg/roll';
import { type Result, runOnCopy } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import { isUnconscious, type Level, powerOf, type Sheet } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { begin, sum } from '#rules/working';
import { Refusal } from '#text';
import { type Attempt, declaredIn, loadOnSuccess, playAction, prepare } from './activate.ts';
import { rankActions } from './multi-action.ts';
import { atRisk } from './round.ts';
import { isGrave, type Threat, threatOf, weighStrain } from './strain.ts';
import { passTime, soonest } from './upkeep.ts';

type Advance = (sheet: Sheet, rounds: number, dice: Dice) => Result;
type Prospect = { sheet: Sheet; chance: number };

const NEGLIGIBLE = 1e-16;
/** The limit on `outcomes × active powers`. It keeps `/odds` within Discord's three-second deadline. */
const MOST_WORK = 12_000;
const TOO_MANY = 'The held powers could lapse in too many ways to count. Ask about a shorter concentration.';

export class TooManyWays extends Refusal {}

function merge(prospects: Map<string, Prospect>, key: unknown, { sheet, chance }: Prospect): void {
  const text = JSON.stringify(key);
  const known = prospects.get(text);
  if (known) known.chance += chance;
  else prospects.set(text, { sheet, chance });
}

/** Lists the ways that the next `rounds` rounds can go, with their chances. It allows for one roll in that time. */
function branch({ sheet, chance }: Prospect, rounds: number, bonuses: BonusOdds[], advance: Advance): Prospect[] {
  const ways: Prospect[] = [];
  let rest = 1;
  for (const bonus of bonuses) {
    const next = advance(sheet, rounds, bonus.dice());
    const lapsed = next.events.some((event) => event.type === 'ended' && event.cause === 'lapsed');
    // If no power lapses at this bonus, none lapses at a higher one. So this outcome takes all the remaining chance.
    ways.push({ sheet: next.sheet, chance: chance * (lapsed ? bonus.chance : rest) });
    if (!lapsed) break;
    rest -= bonus.chance;
  }
  return ways;
}

/** Lists the sheets that could result from concentrating. They differ because held powers may lapse meanwhile. */
export function prospectsAfter(start: Sheet, rounds: number, settings: Settings, advance: Advance): Prospect[] {
  const bonuses = bonusOdds(start);
  const settled = new Map<string, Prospect>();
  let open: Prospect[] = [{ sheet: start, chance: 1 }];
  let work = 0;
  const roundsToChange = (sheet: Sheet): number =>
    Math.min(roundsToLapse(sheet.effects), soonest(atRisk(sheet, settings)) + 1);
  for (let left = rounds; open.length > 0; ) {
    const step = Math.min(left, ...open.map(({ sheet }) => roundsToChange(sheet)));
    const next = new Map<string, Prospect>();
    for (const prospect of open) {
      const { sheet } = prospect;
      const isSafe = atRisk(sheet, settings).length === 0 && roundsToLapse(sheet.effects) >= left;
      const isLastStep = step === left || isSafe;
      for (const way of branch(prospect, isLastStep ? left : step, bonuses, advance)) {
        if (isLastStep) merge(settled, [way.sheet.active, way.sheet.damage], way);
        else merge(next, way.sheet, way);
        work += sheet.active.length;
      }
      if (work > MOST_WORK) throw new TooManyWays(TOO_MANY);
    }
    open = [...next.values()].filter(({ chance }) => chance > NEGLIGIBLE);
    left -= step;
  }
  return [...settled.values()];
}

export interface Odds {
  /** The chance that the power is active afterwards. */
  success: number;
  /** The chance of each success level. Levels come from the use roll if there is one, or else from the activation. */
  levels: Record<Level, number>;
}

function focusChance(sheet: Sheet, { distraction }: Attempt, settings: Settings): number {
  if (distraction === undefined) return 1;
  const keepsFocus = (dice: Dice): boolean => keepsConcentrating({ ...begin(sheet), dice, settings }, distraction);
  return totalChance(bonusOdds(sheet, sheet.willpower !== undefined).filter(({ dice }) => keepsFocus(dice())));
}

type Play = (sheet: Sheet, modifier: number, dice: Dice, chance: number) => Event[];

/** Simulates the activation round once for each possible bonus, and weights each result by its chance. */
export function oddsOf(original: Sheet, attempt: Attempt, settings: Settings, play: Play, advance: Advance): Odds {
  const start = prepare(original, attempt);
  const bonuses = bonusOdds(start);
  const focus = focusChance(start, attempt, settings);
  const odds: Odds = { success: 0, levels: { Minimal: 0, Average: 0, Good: 0, Superior: 0, Spectacular: 0 } };

  const { modifier = 0, concentrate = 1 } = attempt;
  const discount = discountFor(concentrate, sum(personalDifficulty(start, powerOf(start, attempt.power))), settings);

  const weigh = (sheet: Sheet, added: number, weight: number): void => {
    for (const { chance, dice } of bonuses) {
      const events = play(sheet, added, dice(), weight * chance);
      const activation = checksIn(events, 'activation').at(-1);
      const level = (attempt.use ? checksIn(events, 'use').at(-1) : activation)?.level;
      if (activation?.success !== false) odds.success += weight * chance;
      if (level) odds.levels[level] += weight * chance;
    }
  };

  for (const { sheet, chance } of prospectsAfter(start, concentrate - 1, settings, advance)) {
    if (isUnconscious(sheet)) continue;
    weigh(sheet, modifier - discount, chance * focus);
    if (focus < 1) weigh(sheet, modifier, chance * (1 - focus));
  }
  odds.success = Math.min(1, odds.success);
  return odds;
}

type ResistanceOdds = { passivePoints: number; better: number; worse: number };

/** Compares active and passive resistance to strain. */
export function resistanceOdds(original: Sheet, attempt: Attempt): ResistanceOdds | undefined {
  const sheet = prepare(original, attempt);
  const load = loadOnSuccess(sheet, attempt);
  if (!load || sheet.resistance === undefined) return undefined;
  const modifier = rankActions(sheet, { ...declaredIn(attempt), resist: attempt.resist ?? 'first' }).ofResisting;
  const passivePoints = weighStrain(sheet, load).points;
  const points = ({ dice }: BonusOdds): number =>
    weighStrain(sheet, load, { modifier, roll: rollBonus({ sheet, dice: dice() }, 'odds') }).points;
  const bonuses = bonusOdds(sheet);
  const better = totalChance(bonuses.filter((bonus) => points(bonus) < passivePoints));
  const worse = totalChance(bonuses.filter((bonus) => points(bonus) > passivePoints));
  return { passivePoints, better, worse };
}

export interface Period {
  /** The rounds between the activation and this strain check. */
  after: number;
  points: number;
  hit?: Hit;
  knockout: boolean;
}

/** The forecast uses a skill so high that no check can fail, so the dice do not matter. */
const SURE_SKILL = 10_000;
const ANY_DICE: Dice = { roll: () => 1 };

/** Predicts a power's strain checks. It assumes that the character resists passively and never drops the power. */
export function forecast(original: Sheet, attempt: Attempt, rounds: number, settings: Settings): Period[] {
  const passive = { ...attempt, resist: undefined };
  const sheet: Sheet = { ...prepare(original, passive), letGo: 'never', manipulation: SURE_SKILL };
  const { events } = runOnCopy(sheet, { dice: ANY_DICE, settings }, (run) => {
    playAction(run, passive);
    passTime(run, rounds - 1);
  });
  const periods: Period[] = [];
  for (const event of events) {
    const last = periods.at(-1);
    if (event.type === 'strain')
      periods.push({ after: event.round - roundAt(sheet.time), points: event.points, knockout: false });
    if (event.type === 'damage' && last) last.hit = event.hit;
    if (event.type === 'knocked-out' && last) last.knockout = true;
  }
  return periods;
}

/** Warns if the strain of an activation could wound the character or knock them out. */
export function warningFor(sheet: Sheet, attempt: Attempt, settings: Settings): Threat | undefined {
  if (sheet.letGo === 'never' || attempt.resist) return undefined;
  const load = loadOnSuccess(prepare(sheet, attempt), attempt);
  const threat = load && threatOf(sheet, load, settings);
  return threat && isGrave(threat.danger) ? threat : undefined;
}
