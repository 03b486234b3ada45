import { requireRating } from '#rules/torg/power';
import { endPowers, type Result, type RuleContext, runOnCopy } from '#rules/torg/run';
import { type Active, powerOf, type Sheet } from '#rules/torg/sheet';
import { MINUTE } from '#rules/torg/time';
import { begin } from '#rules/working';
import { named, Refusal, withPower } from '#text';
import { passTime, soonest } from './upkeep.ts';

export interface Upkeep {
  rounds?: number | 'next';
  power?: string;
  action?: 'use' | 'hold';
  effect?: number;
  letGo?: Sheet['letGo'];
}

export function setEffect(sheet: Sheet, name: string, effect: number | undefined): void {
  if (effect !== undefined) sheet.powers = withPower(sheet, { ...powerOf(sheet, name), effect });
}

/** Starts using a power that was held ready. Its strain check is due at once. */
export function putInUse(sheet: Sheet, name: string): void {
  requireRating(powerOf(sheet, name));
  const power = named(sheet.active, name);
  if (power?.state === 'held') Object.assign(power, { state: 'in-use', dueIn: 0 });
}

function hold(power: Active): void {
  if (power.state === 'in-use')
    Object.assign(power, { state: 'held', dueIn: MINUTE, target: undefined, others: undefined, covert: undefined });
}

function chosen(sheet: Sheet, name: string | undefined): Active[] {
  return sheet.active.filter((power) => name === undefined || power.name === name);
}

function powerForEffect(sheet: Sheet, powers: readonly Active[]): string {
  const [only, another] =
    powers.length === 1 ? powers : powers.filter(({ name }) => powerOf(sheet, name).strain?.basis);
  if (!only || another) throw new Refusal('Say which power the effect value is for, with power:.');
  return only.name;
}

export function maintain(before: Sheet, upkeep: Upkeep, context: RuleContext): Result {
  if (before.active.length === 0 && !upkeep.letGo) {
    throw new Refusal('No power is active. /activate starts one, and /recover lets time pass.');
  }
  return runOnCopy(before, context, (run) => {
    const { sheet } = run;
    const powers = chosen(sheet, upkeep.power);
    sheet.letGo = upkeep.letGo ?? sheet.letGo;
    if (upkeep.effect !== undefined) setEffect(sheet, powerForEffect(sheet, powers), upkeep.effect);
    for (const power of powers) {
      if (upkeep.action === 'use') putInUse(sheet, power.name);
      if (upkeep.action === 'hold') hold(power);
    }
    passTime(run, roundsOf(sheet, upkeep));
  });
}

export function onlyOrders({ action, effect, letGo }: Upkeep): boolean {
  return action === 'hold' || (letGo !== undefined && action === undefined && effect === undefined);
}

export function roundsOf(sheet: Sheet, upkeep: Upkeep): number {
  if (upkeep.rounds === 'next') return sheet.active.length > 0 ? soonest(sheet.active) + 1 : 0;
  return upkeep.rounds ?? (onlyOrders(upkeep) ? 0 : 1);
}

export function drop(sheet: Sheet, name?: string): Result {
  const result: Result = begin(sheet);
  endPowers(result, chosen(result.sheet, name), 'dropped');
  return result;
}
