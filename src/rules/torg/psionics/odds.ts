import type { Dice } from '#rules/dice';
import { hurts } from '#rules/torg/character/buy-off';
import { discountFor, keepsConcentrating } from '#rules/torg/character/concentration';
import { checkOf } from '#rules/torg/check';
import type { Event } from '#rules/torg/events';
import { rollBonus } from '#rules/torg/roll';
import { LEVELS, type Level } from '#rules/torg/round-state';
import type { Settings } from '#rules/torg/settings';
import { isUnconscious, powerOf, type Sheet, totalShock } from '#rules/torg/sheet';
import { begin, sum } from '#rules/working';
import { type Attempt, activationCheckSpec, declaredIn, loadOnSuccess, prepare } from './activate.ts';
import { type BonusOdds, bonusOdds } from './bonus-odds.ts';
import { personalDifficulty } from './manipulation.ts';
import { rankActions } from './multi-action.ts';
import { type Advance, prospectsAfter } from './prospects.ts';
import { weighStrain } from './strain.ts';

export interface Odds {
  /** The chance that the power is active afterwards. */
  success: number;
  /** The chance of each success level. Levels come from the use roll if there is one, or else from the activation. */
  levels: Record<Level, number>;
}

function chanceOf(bonuses: readonly BonusOdds[], holds: (bonus: BonusOdds) => boolean): number {
  return bonuses.reduce((total, bonus) => total + (holds(bonus) ? bonus.chance : 0), 0);
}

function focusChance(sheet: Sheet, { distraction }: Attempt, settings: Settings): number {
  if (distraction === undefined) return 1;
  const bonuses = bonusOdds(sheet, sheet.willpower !== undefined);
  return chanceOf(bonuses, ({ dice }) => keepsConcentrating({ ...begin(sheet), dice: dice(), settings }, distraction));
}

export type Play = (sheet: Sheet, modifier: number, dice: Dice, chance: number) => Event[];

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
      const activation = checkOf(events, 'activation');
      const level = (attempt.use ? checkOf(events, 'use') : activation)?.level;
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

export function anyLevel({ levels }: Odds): number {
  return LEVELS.reduce((total, level) => total + levels[level], 0);
}

/** The activation DN, including the multi-action modifier for the powers that are active now. */
export function difficultyOf(sheet: Sheet, attempt: Attempt, settings: Settings): number {
  return sum(activationCheckSpec(sheet, attempt, rankActions(sheet, declaredIn(attempt)), settings).against);
}

interface ResistanceOdds {
  passivePoints: number;
  better: number;
  worse: number;
}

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
  return {
    passivePoints,
    better: chanceOf(bonuses, (bonus) => points(bonus) < passivePoints),
    worse: chanceOf(bonuses, (bonus) => points(bonus) > passivePoints),
  };
}

export interface HarmOdds {
  hurt: number;
  wounded: number;
  down: number;
  expectedShock: number;
}

export function noHarm(): HarmOdds {
  return { hurt: 0, wounded: 0, down: 0, expectedShock: 0 };
}

export function weighHarm(
  harm: HarmOdds,
  { before, after, events }: { before: Sheet; after: Sheet; events: readonly Event[] },
  chance: number,
): void {
  if (events.some((event) => event.type === 'damage' && hurts(event.hit))) harm.hurt += chance;
  if (after.damage.wounds > before.damage.wounds) harm.wounded += chance;
  if (isUnconscious(after)) harm.down += chance;
  harm.expectedShock += chance * (totalShock(after.damage) - totalShock(before.damage));
}
