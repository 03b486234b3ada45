import { type BonusSource, bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import type { Alternity } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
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
  /** The metres to them, by the positions that the GM has set. */
  distance?: number;
}

const COVER_STEPS = [1, 2, 3];

/** Between a player's character and an NPC, the distance is the greater of their two positions. */
export function targetOf(who: Character<Alternity>, target: Character<Alternity>): Target {
  const { id, sheet, position } = target;
  const distance = isNpc(who) === isNpc(target) ? 0 : Math.max(who.position?.range ?? 0, position?.range ?? 0);
  return { id, sheet, position, distance: distance || undefined };
}

export function coverSteps(target: Target): Term[] {
  return modifiers({ cover: coverOf(target, COVER_STEPS) });
}

/** Even its range or its cover would tell which of several is the hardest. */
export function hardest(each: readonly Term[][]): Term[] {
  const steps = each.toSorted((a, b) => sum(b) - sum(a))[0] ?? [];
  return each.length > 1 ? ofOpponent(steps) : steps;
}

/** Each of these scores is worth a step more than the one below it, from -2. */
const STEPS_FROM = [5, 7, 11, 13, 15, 17, 19];
const RANKS_PER_STEP = 4;

export function resistanceOf(ability: number): number {
  return STEPS_FROM.filter((least) => ability >= least).length - 2;
}

/** What a mind adds to any power aimed at it against its will. */
export function passiveSteps(sheet: Sheet): Term[] {
  return modifiers({
    'target’s Will': resistanceOf(sheet.will),
    'target’s Resolve': Math.floor(sheet.resolveMental / RANKS_PER_STEP),
  });
}

/** `time` is the attacker's. A target whose clock is behind may still show a shield that has faded by then. */
export function shieldsAgainst(sheet: Sheet, use: Use, time: number): BonusSource[] {
  return (use.shielded ? bonusSourcesOn(sheet) : []).filter(
    (source) =>
      modifiersOn([source], [ON.intrusions]).length > 0 &&
      sheet.time + (source.dueIn ?? Infinity) * ROUND_SECONDS > time,
  );
}

/** What one target adds to a power, but for its range. */
export function stepsFrom(target: Target, use: Use, time: number): Term[] {
  const { sheet, willing = use.willing } = target;
  const unwilling = [...ofOpponent(passiveSteps(sheet)), ...(use.range || use.farReaching ? coverSteps(target) : [])];
  return [...(willing ? [] : unwilling), ...ofOpponent(modifiersOn(shieldsAgainst(sheet, use, time), [ON.intrusions]))];
}
