import { type BonusSource, bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import type { Alternity } from '#rules/alternity/scene';
import type { Active, Sheet } from '#rules/alternity/sheet';
import { ROUND_SECONDS } from '#rules/alternity/time';
import type { Use } from '#rules/alternity/use';
import { type Character, coverOf, isNpc, type Position } from '#rules/state';
import { modifiers, ofOpponent, sum, type Term } from '#rules/working';

export interface Target {
  id: number;
  sheet: Sheet;
  willing?: boolean;
  position?: Position;
  /** The distance in metres, from the positions that the GM has set. */
  distance?: number;
}

const COVER_STEPS = [1, 2, 3];

/**
 * There is no map, so each character has only a range to the other side. Opponents use the larger of their two ranges.
 */
export function targetOf(who: Character<Alternity>, target: Character<Alternity>): Target {
  const { id, sheet, position } = target;
  const distance = isNpc(who) === isNpc(target) ? 0 : Math.max(who.position?.range ?? 0, position?.range ?? 0);
  return { id, sheet, position, distance: distance || undefined };
}

export function aimAt([target, ...others]: readonly number[]): Pick<Active, 'target' | 'others'> {
  return { target, others: others.length > 0 ? others : undefined };
}

export function coverSteps(target: Target): Term[] {
  return modifiers({ cover: coverOf(target, COVER_STEPS) });
}

/**
 * Returns the modifiers of the hardest target. If there are several targets, players do not see these modifiers,
 * because they would reveal which target is hardest.
 */
export function hardest(each: readonly Term[][]): Term[] {
  const steps = each.toSorted((a, b) => sum(b) - sum(a))[0] ?? [];
  return each.length > 1 ? ofOpponent(steps) : steps;
}

/** Resistance starts at −2 steps, and rises by one at each of these ability scores. */
const STEPS_FROM = [5, 7, 11, 13, 15, 17, 19];
const RANKS_PER_STEP = 4;

export function resistanceOf(ability: number): number {
  return STEPS_FROM.filter((least) => ability >= least).length - 2;
}

/** The modifiers for using any power on an unwilling target. */
export function passiveSteps(sheet: Sheet): Term[] {
  return modifiers({
    'target’s Will': resistanceOf(sheet.will),
    'target’s Resolve': Math.floor(sheet.resolveMental / RANKS_PER_STEP),
  });
}

/** The target's shields that will not yet have faded at `time`. */
export function shieldsAgainst(sheet: Sheet, use: Use, time: number): BonusSource[] {
  return (use.shielded ? bonusSourcesOn(sheet) : []).filter(
    (source) =>
      modifiersOn([source], [ON.intrusions]).length > 0 &&
      sheet.time + (source.dueIn ?? Infinity) * ROUND_SECONDS > time,
  );
}

/** The modifiers for using a power on this target, apart from range. */
export function stepsFrom(target: Target, use: Use, time: number): Term[] {
  const { sheet, willing = use.willing } = target;
  const unwilling = [...ofOpponent(passiveSteps(sheet)), ...(use.range || use.farReaching ? coverSteps(target) : [])];
  return [...(willing ? [] : unwilling), ...ofOpponent(modifiersOn(shieldsAgainst(sheet, use, time), [ON.intrusions]))];
}
