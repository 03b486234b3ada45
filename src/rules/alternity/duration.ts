import { type Listed, type Power, traitsOf } from './disciplines.ts';
import type { EndCause } from './events.ts';
import { endPowers, type Result, type Run } from './run.ts';
import type { Running, Sheet } from './sheet.ts';
import { type Degree, strengthOf } from './steps.ts';
import { HOUR, MINUTE, type Phase, phaseAfter, roundAt } from './time.ts';

/** The rounds that one point of upkeep buys. */
const UPKEEP_BY_TITLE: Record<Sheet['title'], number> = {
  none: 1,
  rookie: 3,
  seasoned: 10,
  veteran: 10 * MINUTE,
  exemplar: HOUR,
  legend: 5 * HOUR,
};
export const SHIELD_BASE_HOURS = 4;

export function isShield(power: Listed): boolean {
  return traitsOf(power).effect === 'shield';
}

export function keepsRunning(power: Power): boolean {
  return power.extended === true || traitsOf(power).free !== undefined || isShield(power);
}

export function upkeepPeriod(sheet: Sheet, power: Listed): number {
  return traitsOf(power).upkeep ?? UPKEEP_BY_TITLE[sheet.title];
}

/** Rounds from the check to the first payment: the rest of this round, and then the free ones. */
export function freeRounds(power: Listed, degree: Degree): number {
  const { free = 1 } = traitsOf(power);
  return 1 + (free === 'by-degree' ? strengthOf(degree) : free);
}

/** Starts a power as the newest, in place of any running copy. */
export function startPower(run: Run, power: Omit<Running, 'dueIn' | 'kept'>, phase: Phase): void {
  const { sheet, dice, events } = run;
  endPowers(
    run,
    sheet.running.filter(({ name }) => name === power.name),
    'replaced',
  );
  const hoursDie = isShield(power) ? dice.roll(4, 'hours of Mind Shield') : undefined;
  const dueIn = hoursDie ? (hoursDie + SHIELD_BASE_HOURS) * HOUR : freeRounds(power, power.degree);
  sheet.running = [...sheet.running, { ...power, dueIn, kept: false }];
  events.push({ type: 'started', power: power.name, ...phaseAfter(roundAt(sheet.time), phase), hoursDie });
}

/** Why a power will end when it next falls due, as things stand. */
export function reasonToEnd(sheet: Sheet, power: Running): EndCause | undefined {
  if (isShield(power)) return 'faded';
  if (!power.kept) return 'not-kept';
  if (sheet.pp === 0) return 'unpaid';
  return sheet.pp <= sheet.floor ? 'floor' : undefined;
}

/** Oldest first, and never with fatigue. */
export function payUpkeep(run: Result): void {
  const { sheet } = run;
  for (const power of sheet.running.filter(({ dueIn }) => dueIn === 0)) {
    const cause = reasonToEnd(sheet, power);
    if (cause) {
      endPowers(run, [power], cause);
    } else {
      sheet.pp--;
      power.dueIn = upkeepPeriod(sheet, power);
      run.events.push({ type: 'upkeep', round: roundAt(sheet.time), power: power.name });
    }
  }
}
