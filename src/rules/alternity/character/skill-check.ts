import { mayTry, plainCheck, plainCheckSpec, skillCheckSpec } from '#rules/alternity/check';
import { chosenUse, offerUses } from '#rules/alternity/chosen-use';
import type { Check } from '#rules/alternity/events';
import { heldSkills } from '#rules/alternity/held-skills';
import { type Alternity, type AlternityScene, runOn } from '#rules/alternity/scene';
import { canAct, isDead, requireConscious, type Sheet } from '#rules/alternity/sheet';
import { ABILITIES, abilityName, abilityNamed, STANDARD_SKILLS, standardOf } from '#rules/alternity/skills';
import { strengthOf } from '#rules/alternity/steps';
import { able, living, trained } from '#rules/combat';
import type { Character } from '#rules/state';
import { lookUp } from '#text/lookup';
import { fold, type Named } from '#text/names';
import { Refusal } from '#text/refusal';
import { type Medicine, medicineOf, requireTreatable, treat } from './healing.ts';

export const TREATED = ['stun', 'wounds'] as const;

export function checkable(sheet: Sheet): Named[] {
  const helpers = sheet.active.filter(({ gives }) => gives?.score);
  return [...heldSkills(sheet), ...helpers, ...ABILITIES.map((ability) => ({ name: abilityName(ability) }))];
}

function skillMeant(sheets: readonly Sheet[], typed: string): string {
  if (abilityNamed(typed) || standardOf(typed).broad) return typed;
  const own = [...new Map(sheets.flatMap(checkable).map((one) => [fold(one.name), one])).values()];
  return lookUp(own, typed, {
    what: 'skill or ability',
    advice: 'Add it with /skill, or give score:.',
    otherwise: STANDARD_SKILLS,
  }).name;
}

/** Drops any actor who is unconscious or lacks the required training. Returns the skill's name. */
export function ableToCheck(scene: AlternityScene, typed: string | undefined): string | undefined {
  const conscious = able(scene, canAct);
  for (const { sheet } of conscious) requireConscious(sheet);
  if (typed === undefined) return undefined;
  const sheets = conscious.map(({ sheet }) => sheet);
  const skill = skillMeant(sheets, typed);
  const advice = 'A rank can be bought with /learn, or written with /skill.';
  trained(scene, standardOf(skill).name, (sheet) => mayTry(sheet, skill), advice);
  return skill;
}

function giveMedicine(
  scene: AlternityScene,
  medicine: Medicine,
  patient: Character<Alternity>,
  use: string | undefined,
  roll: (id: number) => Check,
): void {
  if (medicine.wait && scene.read('fight'))
    throw new Refusal(
      `${medicine.name} takes too long for a fight. Give first aid or treatment, or wait until it ends.`,
    );
  requireTreatable(patient, scene.actors, medicine);
  for (const healer of scene.actors) {
    if (!medicine.wait && scene.character(patient.id).sheet.treated) {
      scene.leaveOut([healer]);
      continue;
    }
    const { degree } = roll(healer.id);
    const chosen = chosenUse(scene, use);
    const track = TREATED.find((one) => one === chosen);
    runOn(scene, patient.id, (run) => treat(run, medicine, degree, track));
    if (medicine.stun && !chosen) offerUses(scene, TREATED, strengthOf(degree) > 0);
  }
}

/** Rolls the check for each actor. A medical skill with a target also treats that target. */
export function checkSkill(
  scene: AlternityScene,
  { skill: typed, score = 0, steps, use }: { skill?: string; score?: number; steps?: number; use?: string },
): void {
  const [target] = living(scene, 'targets', isDead);
  const patient = target ?? (scene.aimsAtSelf ? scene.actor : undefined);
  const medicine = patient && medicineOf(typed);
  const skill = ableToCheck(scene, medicine?.name ?? typed);
  if (use && !medicine?.stun) throw new Refusal('use: is for first aid and treatment, with a target:. Leave it out.');
  const roll = (id: number): Check =>
    runOn(scene, id, (run) => {
      const trial = skill === undefined ? plainCheckSpec(score) : skillCheckSpec(run.sheet, 'plain', skill);
      return plainCheck(run, { ...trial, target: target?.id }, steps);
    });
  if (medicine) giveMedicine(scene, medicine, patient, use, roll);
  else for (const { id } of scene.actors) roll(id);
}
