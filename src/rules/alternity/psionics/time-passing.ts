import { addFatigue, collapse, removeFatigue } from '#rules/alternity/character/durability';
import { endScene, healWounds, rollForDying } from '#rules/alternity/character/healing';
import { forcedCheck } from '#rules/alternity/check';
import { fatigueEased } from '#rules/alternity/edition';
import { endPowers, type Result, type RuleContext, type Run, runOnCopy } from '#rules/alternity/run';
import { type Active, isDead, maxPpOf, paidFor, type Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { FULL_REST, HOUR, ROUND_SECONDS, WEEK } from '#rules/alternity/time';
import { ageEffects, roundsToLapse } from '#rules/effects';
import { begin } from '#rules/working';
import { Refusal } from '#text';
import { payUpkeep } from './duration.ts';

function roundsToNextEvent(sheet: Sheet, resting: boolean, energyChecks: boolean): number {
  const { active, effects, collapseIn = Infinity, sceneEndsIn = Infinity, dyingIn = Infinity } = sheet;
  const payments = active.map(({ dueIn }) => dueIn);
  const timers = Math.min(...payments, roundsToLapse(effects), collapseIn, sceneEndsIn, dyingIn);
  if (isDead(sheet)) return timers;
  const drained = sheet.pp < maxPpOf(sheet);
  return Math.min(
    timers,
    resting && sheet.wounds > 0 ? WEEK - (sheet.convalesced ?? 0) : Infinity,
    drained && energyChecks && paidFor(sheet).length === 0 ? HOUR - sheet.abstained : Infinity,
    resting && (drained || sheet.fatigue > 0) ? HOUR - (sheet.rested % HOUR) : Infinity,
  );
}

function tick(sheet: Sheet, rounds: number, resting: boolean): void {
  sheet.time += rounds * ROUND_SECONDS;
  sheet.rested = resting ? sheet.rested + rounds : 0;
  sheet.abstained = paidFor(sheet).length === 0 ? (sheet.abstained + rounds) % HOUR : 0;
  sheet.waits = sheet.waits.flatMap(({ name, dueIn }) => (dueIn > rounds ? { name, dueIn: dueIn - rounds } : []));
  for (const timer of ['collapseIn', 'sceneEndsIn', 'dyingIn'] as const) if (sheet[timer]) sheet[timer] -= rounds;
  if (resting && sheet.wounds > 0 && !isDead(sheet)) sheet.convalesced = (sheet.convalesced ?? 0) + rounds;
  for (const power of sheet.active) power.dueIn -= rounds;
}

function restoreAll({ sheet, events }: Run): void {
  if (sheet.pp < maxPpOf(sheet)) events.push({ type: 'full-rest' });
  sheet.pp = maxPpOf(sheet);
}

function recoverEnergy(run: Run): void {
  const { sheet } = run;
  const room = maxPpOf(sheet) - sheet.pp;
  if (room === 0) return;
  const degree = forcedCheck(run, 'recovery', 'Resolve-mental');
  const change = degree === 'critical-failure' ? -1 : Math.min(room, strengthOf(degree));
  if (sheet.pp + change < 0) {
    addFatigue(run, 1);
  } else if (change !== 0) {
    sheet.pp += change;
    run.events.push({ type: 'energy', change });
  }
}

function recoverFatigue(run: Run): void {
  if (run.sheet.fatigue > 0)
    removeFatigue(run, fatigueEased(forcedCheck(run, 'fatigue', 'Resolve-physical'), run.edition));
}

/** Jumps from one timer to the next, so that even a year passes quickly. */
function passTime(run: Run, rounds: number, options: { resting: boolean; energyChecks: boolean }): void {
  const { sheet } = run;
  let left = rounds;
  while (left > 0) {
    const resting = options.resting || sheet.unconscious;
    const abstaining = paidFor(sheet).length === 0;
    const step = Math.min(left, roundsToNextEvent(sheet, resting, options.energyChecks));
    tick(sheet, step, resting);
    if (sheet.collapseIn === 0) collapse(run);
    payUpkeep(run);
    ageEffects(run, step);
    left -= step;
    if (sheet.sceneEndsIn === 0) endScene(run);
    if (sheet.dyingIn === 0) rollForDying(run);
    if (isDead(sheet)) continue;
    if (sheet.convalesced === WEEK) healWounds(run);
    if (resting && sheet.rested % FULL_REST === 0) restoreAll(run);
    if (options.energyChecks && abstaining && sheet.abstained === 0) recoverEnergy(run);
    if (resting && sheet.rested % HOUR === 0) recoverFatigue(run);
  }
}

export function advance(sheet: Sheet, rounds: number, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => passTime(run, rounds, { resting: false, energyChecks: sheet.autoRecover }));
}

/** A full rest restores all energy, so it skips the hourly recovery checks. */
export function recover(sheet: Sheet, rounds: number, resting: boolean, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => {
    endPowers(run, ({ standing }) => !standing, 'dropped');
    endScene(run);
    passTime(run, rounds, { resting, energyChecks: !resting || rounds < FULL_REST });
  });
}

/** By default, a rest lasts until the next hourly recovery check. */
export function usualRest(sheet: Sheet): number {
  return HOUR - sheet.abstained;
}

type Upkeep = { rounds?: number | 'next'; power?: string; floor?: number };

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
