import type { Track } from '#rules/alternity/amounts';
import { forcedCheck } from '#rules/alternity/check';
import type { Marks } from '#rules/alternity/events';
import type { Run } from '#rules/alternity/run';
import type { Character } from '#rules/alternity/scene';
import { isDead, isDying, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { sameSkill } from '#rules/alternity/skills';
import { DEGREES, type Degree, strengthOf } from '#rules/alternity/steps';
import { DAY, HOUR } from '#rules/alternity/time';
import { lapse } from '#rules/effects';
import { isNpc } from '#rules/state';
import { named, Refusal, startingWith } from '#text';
import { addFatigue, healthOf, restore, suffer, updateConsciousness } from './durability.ts';

/** The points that a failed Stamina-endurance check costs: 1 on a Failure, and 2 on a Critical Failure. */
function pointsLost(degree: Degree): number {
  return Math.max(0, 2 - DEGREES.indexOf(degree));
}

export function rollForDying(run: Run): void {
  const { sheet } = run;
  suffer(run, { mortal: pointsLost(forcedCheck(run, 'dying', 'Stamina-endurance')) });
  if (isDying(sheet)) sheet.dyingIn = sheet.firstAid ? DAY : HOUR;
}

export function endScene(run: Run): void {
  const { sheet } = run;
  const { bloodied, sceneEndsIn } = sheet;
  if (sceneEndsIn === undefined) return;
  for (const field of ['sceneEndsIn', 'bloodied', 'wasTaunted', 'tauntedInSecret'] as const) sheet[field] = undefined;
  lapse(run, ({ scene }) => scene === true);
  if (isDead(sheet)) return;
  if (sheet.stun > 0 || sheet.knockedOut) run.events.push({ type: 'scene-end' });
  Object.assign(sheet, { stun: 0, knockedOut: undefined });
  updateConsciousness(run);
  if (isDying(sheet)) rollForDying(run);
  if (bloodied && !isDead(sheet)) addFatigue(run, pointsLost(forcedCheck(run, 'endurance', 'Stamina-endurance')));
}

/** The check after a week of rest. A Critical Failure heals nothing, and each higher degree heals one more wound. */
export function healWounds(run: Run): void {
  run.sheet.convalesced = undefined;
  restore(run, { wounds: DEGREES.indexOf(forcedCheck(run, 'healing', 'Resolve-physical')) });
}

export function risksDeath({ sheet }: { sheet: Sheet }, rounds: number, resting: boolean): boolean {
  if (!isDying(sheet)) return false;
  if (sheet.sceneEndsIn !== undefined) return resting || sheet.sceneEndsIn <= rounds;
  return sheet.dyingIn !== undefined && sheet.dyingIn <= rounds;
}

export interface Medicine {
  name: string;
  marks: Marks;
  /** Set if the skill can heal stun instead of wounds. It heals `lessIfOut` fewer points on a knocked-out patient. */
  stun?: { lessIfOut: number };
  /** The time between tries on one patient. Like `HOUR`, it is counted in rounds. */
  wait?: number;
  /** The damage from a Critical Failure. */
  mishap?: Marks;
}

const MEDICINE: Medicine[] = [
  { name: 'First aid', marks: { wounds: 1 }, stun: { lessIfOut: 1 } },
  { name: 'Treatment', marks: { wounds: 2 }, stun: { lessIfOut: 0 } },
  { name: 'Surgery', marks: { wounds: 2, mortal: 1 }, wait: HOUR, mishap: { mortal: 1 } },
];

/** Finds a medical skill by name. The first four letters are enough. */
export function medicineOf(skill: string | undefined): Medicine | undefined {
  if (skill === undefined) return undefined;
  const abbreviated = skill.length > 3 ? startingWith(MEDICINE, skill)[0] : undefined;
  return MEDICINE.find(({ name }) => sameSkill(name, skill)) ?? abbreviated;
}

/** A player may try to heal any hurt NPC. A stricter test would reveal which of the NPC's tracks are damaged. */
export function needsHealing(patient: Character, healer: Character, tracks: readonly Track[]): boolean {
  if (isNpc(patient) && !isNpc(healer)) return healthOf(patient.sheet) !== 'unhurt';
  return tracks.some((track) => patient.sheet[track] > 0);
}

export function requireTreatable(patient: Character, healers: readonly Character[], { name, wait }: Medicine): void {
  if (wait && healers.length > 1)
    throw new Refusal(`${name} can be tried once an hour on a patient. Name one character to try it.`);
  if (wait && named(patient.sheet.waits, name))
    throw new Refusal(`${name} can be tried once an hour on a patient. Let time pass first.`);
  if (!wait && patient.sheet.treated)
    throw new Refusal(
      `${patient.name}’s injuries have been treated, and can be only once. Rest, surgery or a power can do more.`,
    );
  const tracks: Track[] = wait ? ['wounds', 'mortal'] : ['stun', 'wounds', 'mortal'];
  if (healers.some((healer) => needsHealing(patient, healer, tracks))) return;
  const skill = wait ? name : name.toLowerCase();
  throw new Refusal(`${patient.name} has nothing that ${skill} would heal. Name another patient in target:.`);
}

/**
 * First aid and Treatment heal either stun or wounds, as `track` says. By default they heal stun if the patient is
 * knocked out or has no wounds.
 */
export function treat(run: Run, medicine: Medicine, degree: Degree, track?: 'stun' | 'wounds'): void {
  const { sheet } = run;
  const { name, marks, wait, mishap } = medicine;

  if (wait) sheet.waits = [...sheet.waits, { name, dueIn: wait }];
  if (mishap && degree === 'critical-failure') {
    suffer(run, mishap);
    if (isDying(sheet) && !sheet.dyingIn && !sheet.sceneEndsIn) sheet.dyingIn = HOUR;
  }
  const strength = strengthOf(degree);
  if (strength === 0) return;

  if (!wait) sheet.treated = true;
  const stunned = sheet.knockedOut === true || sheet.stun >= ratingsOf(sheet).stun;
  const choosesStun = track ? track === 'stun' : stunned || sheet.wounds === 0;
  if (medicine.stun && choosesStun) {
    sheet.knockedOut = undefined;
    restore(run, { stun: strength + 1 - (stunned ? medicine.stun.lessIfOut : 0) });
  } else restore(run, marks);
  if (!isDying(sheet) || sheet.firstAid) return;
  giveFirstAid(sheet, true);
  run.events.push({ type: 'first-aid' });
}

export function giveFirstAid(sheet: Sheet, given: boolean): void {
  sheet.firstAid = given || undefined;
  sheet.dyingIn &&= given ? DAY : Math.min(HOUR, sheet.dyingIn);
}
