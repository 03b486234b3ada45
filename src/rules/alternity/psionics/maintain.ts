import { endPowers, type Result, type RuleContext } from '#rules/alternity/run';
import type { Active, Sheet } from '#rules/alternity/sheet';
import { begin } from '#rules/working';
import { Refusal } from '#text';
import { advance } from './time-passing.ts';

interface Upkeep {
  rounds?: number | 'next';
  power?: string;
  floor?: number;
}

function isChosen(power: Active, name: string | undefined): boolean {
  return name === undefined || power.name === name;
}

export function roundsOf({ active }: Sheet, { rounds, floor }: Upkeep): number {
  if (rounds === 'next') return active.length > 0 ? Math.min(...active.map(({ dueIn }) => dueIn)) : 0;
  return rounds ?? (floor === undefined ? 1 : 0);
}

/** Agrees to pay the upkeep of the named power, or of every power, and then lets time pass. */
export function maintain(before: Sheet, upkeep: Upkeep, context: RuleContext): Result {
  if (before.active.length === 0 && upkeep.floor === undefined)
    throw new Refusal('No power is running. /activate starts one, and /recover lets time pass.');
  const { sheet } = begin({ ...before, floor: upkeep.floor ?? before.floor });
  for (const power of sheet.active) if (isChosen(power, upkeep.power)) power.kept = true;
  return advance(sheet, roundsOf(sheet, upkeep), context);
}

export function drop(sheet: Sheet, name?: string): Result {
  const result: Result = begin(sheet);
  endPowers(result, (power) => isChosen(power, name), 'dropped');
  return result;
}

export function dropPaid(sheet: Sheet): Result {
  const result: Result = begin(sheet);
  endPowers(result, ({ standing }) => !standing, 'dropped');
  return result;
}
