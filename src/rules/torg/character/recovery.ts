import { inRound } from '#rules/dice';
import { ageEffects } from '#rules/effects';
import { check, rollBonus } from '#rules/torg/roll';
import type { Result, Run, TorgCharacter } from '#rules/torg/scene';
import { healthOf, isDead, type Sheet, totalShock } from '#rules/torg/sheet';
import { DAY, MINUTE, ROUND_SECONDS, roundAt } from '#rules/torg/time';
import { capital, Refusal } from '#text';
import { bleed, bleeds, isBleeding, setDamage } from './damage.ts';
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
  const skill = [{ label: capital(attribute), value: sheet[attribute] }, ...termsOnEveryTotal(sheet)];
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
    if (bleeds(run.sheet, run.settings)) carryOn(run, step);
    else rest(run, step);
    const endsDay = run.sheet.mending > 0 && run.sheet.mending % DAY === 0;
    if (difficulty !== undefined && endsDay) heal(run, difficulty);
    left -= step;
  }
}

/** How many rounds of rest the character needs to lose the strain penalty and all shock. */
export function usualRest(sheet: Sheet): number {
  return (isDead(sheet) ? 1 : Math.max(1, sheet.penalty, totalShock(sheet.damage))) * MINUTE;
}

const FIRST_AID = { shock: 8, marks: 10, wounds: [12, 13, 15] };

/**
 * Returns the first aid DN. Refuses a patient who is unhurt, or who has only mental shock. Set `unknown` if the user
 * cannot see the patient's sheet. Mental shock is then accepted, because a refusal would reveal it.
 */
export function requireTreatable({ name, sheet }: TorgCharacter, unknown: boolean): number {
  const { wounds, k, o, physicalShock, treated } = sheet.damage;
  const isHurt = wounds > 0 || k || o || physicalShock || (unknown && healthOf(sheet) !== 'unhurt');
  const withoutWounds = k || o ? FIRST_AID.marks : FIRST_AID.shock;
  const difficulty = FIRST_AID.wounds[wounds - 1] ?? withoutWounds;
  if (!isHurt) throw new Refusal(`${name} has nothing that first aid would treat. Name someone hurt in target:.`);
  if (treated && !isBleeding(sheet))
    throw new Refusal(`${name} has had first aid since their last hit, and gets one try. Rest will do the rest.`);
  return difficulty;
}

/** Successful first aid removes physical shock, K and O, and stops bleeding. It heals no wound. */
export function treat(run: Result, success: boolean): void {
  const { damage } = run.sheet;
  const stopsBleeding = isBleeding(run.sheet);
  if (success) run.events.push({ type: 'first-aid', stopsBleeding });
  const relief = { physicalShock: 0, k: false, o: false, bleedingStopped: damage.bleedingStopped || stopsBleeding };
  setDamage(run, { ...damage, treated: true, ...(success && relief) });
}
