// Keeps powers running as time passes, with the rules of `/maintain` and `/resist`.

import { inRound, partOf } from '#rules/dice';
import { roundsToLapse } from '#rules/effects';
import { carryOn, idle, longestStep } from '#rules/torg/character/recovery';
import { requireRating } from '#rules/torg/power';
import { endPowers, type Result, type RuleContext, type Run, runOnCopy } from '#rules/torg/scene';
import { type Active, powerOf, requireConscious, type Sheet } from '#rules/torg/sheet';
import { MINUTE, roundAt } from '#rules/torg/time';
import { begin } from '#rules/working';
import { named, Refusal, withPower } from '#text';
import { type Order, rank } from './multi-action.ts';
import { ACTION_ROUND, atRisk, beginRound, finishRound, requireUndeclared } from './round.ts';
import { inUse, letGoIfOrdered, sufferStrain, weighStrain } from './strain.ts';

export function soonest(powers: readonly Active[]): number {
  return Math.min(...powers.map(({ dueIn }) => dueIn));
}

function upkeepRound(run: Run): void {
  const { sheet } = run;
  // Each active defence counts as one of this round's actions.
  const declared = { actions: Object.keys(sheet.turn?.defences ?? {}).length };
  letGoIfOrdered(run, declared);
  finishRound(run, beginRound(run, inRound('upkeep', roundAt(sheet.time)), declared));
}

/** Advances the clock and charges upkeep. For speed, it jumps over rounds in which no check is due. */
export function passTime(run: Run, rounds: number): void {
  const { sheet } = run;
  if (run.fight?.paid) return;
  let left = rounds;
  while (left > 0 && sheet.active.length > 0) {
    const nextCheck = soonest([...inUse(sheet), ...atRisk(sheet, run.settings)]);
    const quietRounds = Math.min(left, longestStep(run), roundsToLapse(sheet.effects), nextCheck);
    if (quietRounds > 0) carryOn(run, quietRounds);
    else upkeepRound(run);
    left -= quietRounds || 1;
  }
  idle(run, left);
}

export function advance(sheet: Sheet, rounds: number, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => passTime(run, rounds));
}

export function recover(sheet: Sheet, rounds: number, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => {
    endPowers(run, run.sheet.active, 'dropped');
    passTime(run, rounds);
  });
}

interface Upkeep {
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

const HELD = { state: 'held', dueIn: MINUTE, target: undefined, others: undefined, covert: undefined } as const;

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
  if (before.active.length === 0 && !upkeep.letGo)
    throw new Refusal('No power is active. /activate starts one, and /recover lets time pass.');
  return runOnCopy(before, context, (run) => {
    const { sheet } = run;
    const powers = chosen(sheet, upkeep.power);
    sheet.letGo = upkeep.letGo ?? sheet.letGo;
    if (upkeep.effect !== undefined) setEffect(sheet, powerForEffect(sheet, powers), upkeep.effect);
    for (const power of powers) {
      if (upkeep.action === 'use') putInUse(sheet, power.name);
      if (upkeep.action === 'hold' && power.state === 'in-use') Object.assign(power, HELD);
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

type Stance = { order?: Order; passive?: boolean };

/** A character without the resistance skill always resists passively. */
export function resistsActively(run: Run, passive: boolean | undefined): boolean {
  requireConscious(run.sheet);
  if (run.sheet.resistance === undefined) run.events.push({ type: 'unskilled' });
  return run.sheet.resistance !== undefined && !passive;
}

function declare(run: Run, { order = 'first', passive }: Stance): { resist?: Order } {
  requireUndeclared(run.sheet);
  return { resist: resistsActively(run, passive) ? order : undefined };
}

export function resistStrain(sheet: Sheet, stance: Stance, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => {
    const declared = declare(run, stance);
    const instead = 'Use strain: for a one-off rating, or against: to defend.';
    if (inUse(sheet).length === 0) throw new Refusal(`No power is in use, so no strain check is due. ${instead}`);
    const wait = soonest(inUse(sheet));
    const advice = `Use /maintain for:${wait} to reach it, then /resist.`;
    if (wait > 0) throw new Refusal(`The next strain check falls ${wait} round${wait > 1 ? 's' : ''} later. ${advice}`);
    finishRound(run, beginRound(run, ACTION_ROUND, declared));
  });
}

/** Runs one round of strain, as if the character were using a single power with this strain rating. */
export function resistRating(sheet: Sheet, rating: number, stance: Stance, context: RuleContext): Result {
  if (sheet.active.length > 0)
    throw new Refusal('A power is active, so its own rating applies. Leave out strain:, or /drop first.');
  return runOnCopy(sheet, context, (run) => {
    const declared = declare(run, stance);
    const round = beginRound(run, ACTION_ROUND, declared, rank(['the power'], declared));
    const strain = weighStrain(run.sheet, [{ label: 'rating', value: rating }], round.resisting());
    sufferStrain(run, strain, partOf(round.name, 'hit'));
    if (!run.fight?.paid) carryOn(run, 1);
  });
}
