import { inRound } from '#rules/dice';
import { ageEffects } from '#rules/effects';
import { attributeName } from '#rules/torg/attributes';
import { check } from '#rules/torg/check';
import { rollBonus } from '#rules/torg/roll';
import type { Run } from '#rules/torg/run';
import { isDead, type Sheet, totalShock } from '#rules/torg/sheet';
import { DAY, MINUTE, ROUND_SECONDS, roundAt } from '#rules/torg/time';
import { bleed, bleeds, setDamage } from './damage.ts';
import { termsOnEveryTotal } from './skills.ts';

/** A K mark clears after this much rest. The figure is not checked against the rulebook. */
export const K_CLEARS_AFTER = 30 * MINUTE;
/** The healing DN for each number of wounds. Four wounds kill. These DNs are not checked against the rulebook. */
const HEALING_DIFFICULTY: Record<number, number> = { 1: 8, 2: 12, 3: 15 };

const DIFFICULTY_OF_SHOCK = 5;

export function healingDifficulty({ damage }: Sheet): number | undefined {
  return damage.wounds > 0 ? HEALING_DIFFICULTY[damage.wounds] : DIFFICULTY_OF_SHOCK;
}

function minutesCompleted(before: number, rounds: number): number {
  return Math.floor((before + rounds) / MINUTE) - Math.floor(before / MINUTE);
}

/** The most rounds that can be skipped at once. A bleeding character takes shock every round, so their limit is 1. */
export function longestStep({ sheet, settings }: Run): number {
  return bleeds(sheet, settings) ? 1 : Infinity;
}

/** Lets rounds pass without any recovery or checks. */
export function carryOn(run: Run, rounds: number): void {
  const { sheet } = run;
  ageEffects(run, rounds);
  sheet.time += rounds * ROUND_SECONDS;
  sheet.idle = 0;
  sheet.mending = 0;
  for (const power of sheet.active) {
    power.dueIn -= rounds;
    if (power.dueIn < 0) power.dueIn = ((power.dueIn % MINUTE) + MINUTE) % MINUTE;
  }
  // In a fight, `asRoundEnds` applies the bleeding instead.
  if (!run.fight) bleed(run, run.settings);
}

function rest(run: Run, rounds: number): void {
  const { sheet } = run;
  if (bleeds(sheet, run.settings)) {
    carryOn(run, rounds);
    return;
  }
  const idleMinutes = minutesCompleted(sheet.idle, rounds);
  const mendingMinutes = minutesCompleted(sheet.mending, rounds);
  sheet.time += rounds * ROUND_SECONDS;
  sheet.idle += rounds;
  sheet.mending += rounds;
  sheet.penalty = Math.max(0, sheet.penalty - idleMinutes);
  if (idleMinutes > 0) sheet.strained = false;
  ageEffects(run, rounds);
  if (isDead(sheet)) return;

  const { shock, physicalShock = 0, k, o } = sheet.damage;
  setDamage(run, {
    ...sheet.damage,
    shock: Math.max(0, shock - mendingMinutes),
    physicalShock: Math.max(0, physicalShock - Math.max(0, mendingMinutes - shock)),
    k: k && sheet.mending < K_CLEARS_AFTER,
    o: o && mendingMinutes === 0,
  });
}

/** Makes the daily healing check. It uses Mind until all mental wounds have healed, and then uses Toughness. */
function heal(run: Run, difficulty: number): void {
  const { sheet } = run;
  const roll = rollBonus(run, inRound('healing', roundAt(sheet.time)));
  const { wounds, physicalWounds = 0 } = sheet.damage;
  const attribute = wounds > physicalWounds ? 'mind' : 'toughness';
  const skill = [{ label: attributeName(attribute), value: sheet[attribute] }, ...termsOnEveryTotal(sheet)];
  const against = [{ label: 'DN', value: difficulty }];
  const { success } = check(run, { kind: 'healing', skill, attribute, against }, roll);
  if (success) setDamage(run, { ...sheet.damage, wounds: wounds - 1 });
}

export function healingDueIn(sheet: Sheet): number | undefined {
  return sheet.damage.wounds in HEALING_DIFFICULTY && !isDead(sheet) ? DAY - (sheet.mending % DAY) : undefined;
}

/** Lets time pass for a character who has no active power. */
export function idle(run: Run, rounds: number): void {
  let left = rounds;
  while (left > 0) {
    const difficulty = isDead(run.sheet) ? undefined : HEALING_DIFFICULTY[run.sheet.damage.wounds];
    const step = Math.min(left, longestStep(run), healingDueIn(run.sheet) ?? left);
    rest(run, step);
    const endsDay = run.sheet.mending > 0 && run.sheet.mending % DAY === 0;
    if (difficulty !== undefined && endsDay) heal(run, difficulty);
    left -= step;
  }
}

/** How many rounds of rest the character needs to lose the strain penalty and all shock. */
export function usualRest(sheet: Sheet): number {
  return (isDead(sheet) ? 1 : Math.max(1, sheet.penalty, totalShock(sheet.damage))) * MINUTE;
}
