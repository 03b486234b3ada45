import { inRound } from '#rules/dice';
import { ageEffects } from '#rules/effects';
import { check } from '#rules/torg/check';
import { rollBonus } from '#rules/torg/roll';
import type { Run } from '#rules/torg/run';
import { isDead, type Sheet, totalShock } from '#rules/torg/sheet';
import { DAY, MINUTE, ROUND_SECONDS, roundAt } from '#rules/torg/time';
import { modifiers } from '#rules/working';
import { bleed, bleeds, setDamage } from './damage.ts';
import { termsOnEveryTotal } from './skills.ts';

/** Unconfirmed. */
export const K_CLEARS_AFTER = 30 * MINUTE;
/** Unconfirmed. By wounds; nothing heals the fourth. */
const HEALING_DIFFICULTY: Record<number, number> = { 1: 8, 2: 12, 3: 15 };

const DIFFICULTY_OF_SHOCK = 5;

/** The DN of healing the worst damage that the character has. */
export function healingDifficulty({ damage }: Sheet): number | undefined {
  return damage.wounds > 0 ? HEALING_DIFFICULTY[damage.wounds] : DIFFICULTY_OF_SHOCK;
}

function minutesCompleted(before: number, rounds: number): number {
  return Math.floor((before + rounds) / MINUTE) - Math.floor(before / MINUTE);
}

/** The rounds that can pass at one step: the bleeding go one at a time. */
export function longestStep({ sheet, settings }: Run): number {
  return bleeds(sheet, settings) ? 1 : Infinity;
}

/** Passes rounds in which nothing is recovered and nothing is left to check. A held power's minute starts over as it runs out. */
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
  // In a fight, everyone bleeds together as its round ends.
  if (!run.fight) bleed(run, run.settings);
}

function ease(run: Run, rounds: number): void {
  const { sheet } = run;
  if (bleeds(sheet, run.settings)) {
    carryOn(run, rounds);
    return;
  }
  const rested = minutesCompleted(sheet.idle, rounds);
  const mended = minutesCompleted(sheet.mending, rounds);
  sheet.time += rounds * ROUND_SECONDS;
  sheet.idle += rounds;
  sheet.mending += rounds;
  sheet.penalty = Math.max(0, sheet.penalty - rested);
  if (rested > 0) sheet.strained = false;
  ageEffects(run, rounds);
  if (isDead(sheet)) return;

  const { shock, physicalShock = 0, k, o } = sheet.damage;
  setDamage(run, {
    ...sheet.damage,
    shock: Math.max(0, shock - mended),
    physicalShock: Math.max(0, physicalShock - Math.max(0, mended - shock)),
    k: k && sheet.mending < K_CLEARS_AFTER,
    o: o && mended === 0,
  });
}

/** Mental wounds heal first. */
function heal(run: Run, difficulty: number): void {
  const { sheet } = run;
  const roll = rollBonus(run, inRound('healing', roundAt(sheet.time)));
  const { wounds, physicalWounds = 0 } = sheet.damage;
  const attribute = modifiers(wounds > physicalWounds ? { Mind: sheet.mind } : { Toughness: sheet.toughness });
  const skill = [...attribute, ...termsOnEveryTotal(sheet)];
  const { success } = check(run, { kind: 'healing', skill, against: [{ label: 'DN', value: difficulty }] }, roll);
  if (success) setDamage(run, { ...sheet.damage, wounds: wounds - 1 });
}

/** Rounds until the next daily healing check, if wounds call for one. */
export function healingDueIn(sheet: Sheet): number | undefined {
  return sheet.damage.wounds in HEALING_DIFFICULTY && !isDead(sheet) ? DAY - (sheet.mending % DAY) : undefined;
}

/** Passes rounds in which no power is active. */
export function idle(run: Run, rounds: number): void {
  let left = rounds;
  while (left > 0) {
    const difficulty = isDead(run.sheet) ? undefined : HEALING_DIFFICULTY[run.sheet.damage.wounds];
    const step = Math.min(left, longestStep(run), healingDueIn(run.sheet) ?? left);
    ease(run, step);
    if (difficulty !== undefined && run.sheet.mending > 0 && run.sheet.mending % DAY === 0) heal(run, difficulty);
    left -= step;
  }
}

/** The rest that clears both the penalty and the shock. */
export function usualRest(sheet: Sheet): number {
  return (isDead(sheet) ? 1 : Math.max(1, sheet.penalty, totalShock(sheet.damage))) * MINUTE;
}
