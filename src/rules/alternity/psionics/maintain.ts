import { endPowers, type Result, type RuleContext } from '#rules/alternity/run';
import { type Active, paidFor, type Sheet } from '#rules/alternity/sheet';
import { begin } from '#rules/working';
import { Refusal } from '#text/refusal';
import { advance } from './time-passing.ts';

export interface Upkeep {
  rounds?: number | 'next';
  power?: string;
  floor?: number;
}

function chosen(sheet: Sheet, name: string | undefined): Active[] {
  return sheet.active.filter((power) => name === undefined || power.name === name);
}

export function roundsOf({ active }: Sheet, { rounds, floor }: Upkeep): number {
  if (rounds === 'next') return active.length > 0 ? Math.min(...active.map(({ dueIn }) => dueIn)) : 0;
  return rounds ?? (floor === undefined ? 1 : 0);
}

/** Agrees to pay for one power, or all, until they end, and lets time pass. */
export function maintain(before: Sheet, upkeep: Upkeep, context: RuleContext): Result {
  if (before.active.length === 0 && upkeep.floor === undefined) {
    throw new Refusal('No power is running. /activate starts one, and /recover lets time pass.');
  }
  const { sheet } = begin({ ...before, floor: upkeep.floor ?? before.floor });
  for (const power of chosen(sheet, upkeep.power)) power.kept = true;
  return advance(sheet, roundsOf(sheet, upkeep), context);
}

/** Ends one power, or all. */
export function drop(sheet: Sheet, name?: string): Result {
  const result: Result = begin(sheet);
  endPowers(result, chosen(result.sheet, name), 'dropped');
  return result;
}

/** Ends all but the standing powers. */
export function dropPaid(sheet: Sheet): Result {
  const result: Result = begin(sheet);
  endPowers(result, paidFor(result.sheet), 'dropped');
  return result;
}
