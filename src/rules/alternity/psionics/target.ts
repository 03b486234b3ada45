import { type BonusSource, bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import type { Edition } from '#rules/alternity/edition';
import { resistanceWith } from '#rules/alternity/resistance';
import type { Character } from '#rules/alternity/scene';
import type { Active, Sheet } from '#rules/alternity/sheet';
import { ROUND_SECONDS } from '#rules/alternity/time';
import type { Use } from '#rules/alternity/use';
import { coverOf, isNpc, type Position } from '#rules/state';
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

/** With no map, each character has only a range to the other side. Opponents use the larger of their two ranges. */
export function distanceBetween(...both: Pick<Character, 'owner' | 'position'>[]): number | undefined {
  if (new Set(both.map(isNpc)).size === 1) return undefined;
  return Math.max(...both.map(({ position }) => position?.range ?? 0)) || undefined;
}

export function targetOf(who: Character, target: Character): Target {
  const { id, sheet, position } = target;
  return { id, sheet, position, distance: distanceBetween(who, target) };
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

/** The target's shields that will not yet have faded at `time`. */
export function shieldsAgainst(sheet: Sheet, use: Use, time: number): BonusSource[] {
  const sources = use.shielded ? bonusSourcesOn(sheet) : [];
  const shields = sources.filter((source) => modifiersOn([source], [ON.intrusions]).length > 0);
  return shields.filter(({ dueIn = Infinity }) => sheet.time + dueIn * ROUND_SECONDS > time);
}

/** The modifiers for using a power on this target, apart from range. */
export function stepsFrom(target: Target, use: Use, time: number, edition: Edition): Term[] {
  const { sheet, willing = use.willing } = target;
  const cover = use.range || use.farReaching ? coverSteps(target) : [];
  const unwilling = [...resistanceWith('will', sheet, edition), ...cover];
  return [...(willing ? [] : unwilling), ...ofOpponent(modifiersOn(shieldsAgainst(sheet, use, time), [ON.intrusions]))];
}
