import { type BonusSource, bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import type { Alternity } from '#rules/alternity/scene';
import type { Active, Sheet } from '#rules/alternity/sheet';
import { ROUND_SECONDS } from '#rules/alternity/time';
import type { Use } from '#rules/alternity/use';
import { type Character, coverOf, isNpc, type Position } from '#rules/state';
import { modifiers, ofOpponent, sum, type Term } from '#rules/working';

/** Another character, at whom a power is aimed. */
export interface Target {
  id: number;
  sheet: Sheet;
  willing?: boolean;
  position?: Position;
  /** The distance in metres, from the positions that the GM has set. */
  distance?: number;
}

const COVER_STEPS = [1, 2, 3];

/** Between a player's character and an NPC, the distance is the greater of their two positions. */
export function targetOf(who: Character<Alternity>, target: Character<Alternity>): Target {
  const { id, sheet, position } = target;
  const distance = isNpc(who) === isNpc(target) ? 0 : Math.max(who.position?.range ?? 0, position?.range ?? 0);
  return { id, sheet, position, distance: distance || undefined };
}

/** A list of ids, in the form in which a running power stores its targets. */
export function aimAt([target, ...others]: readonly number[]): Pick<Active, 'target' | 'others'> {
  return { target, others: others.length > 0 ? others : undefined };
}

export function coverSteps(target: Target): Term[] {
  return modifiers({ cover: coverOf(target, COVER_STEPS) });
}

/** The steps of the hardest target. With several, all the steps are hidden, or they would show which one it is. */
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

/** The steps that an unwilling target adds to any power. */
export function passiveSteps(sheet: Sheet): Term[] {
  return modifiers({
    'target’s Will': resistanceOf(sheet.will),
    'target’s Resolve': Math.floor(sheet.resolveMental / RANKS_PER_STEP),
  });
}

/** The shields that still stand at `time`, the attacker's clock, which may be ahead of the target's. */
export function shieldsAgainst(sheet: Sheet, use: Use, time: number): BonusSource[] {
  return (use.shielded ? bonusSourcesOn(sheet) : []).filter(
    (source) =>
      modifiersOn([source], [ON.intrusions]).length > 0 &&
      sheet.time + (source.dueIn ?? Infinity) * ROUND_SECONDS > time,
  );
}

/** The steps that one target adds to a power, apart from range. */
export function stepsFrom(target: Target, use: Use, time: number): Term[] {
  const { sheet, willing = use.willing } = target;
  const unwilling = [...ofOpponent(passiveSteps(sheet)), ...(use.range || use.farReaching ? coverSteps(target) : [])];
  return [...(willing ? [] : unwilling), ...ofOpponent(modifiersOn(shieldsAgainst(sheet, use, time), [ON.intrusions]))];
}
