import { lookUp } from '../../../text/lookup.ts';
import type { Named } from '../../../text/names.ts';
import { Refusal } from '../../../text/refusal.ts';
import { able, living } from '../../combat.ts';
import type { CheckSpec } from '../check.ts';
import { plainCheck, plainCheckSpec, skillCheckSpec, WILL_SKILLS } from '../check.ts';
import { chosenUse, offerUses } from '../chosen-use.ts';
import type { AlternityScene } from '../scene.ts';
import { runOn } from '../scene.ts';
import type { Sheet } from '../sheet.ts';
import { canAct, isDead } from '../sheet.ts';
import { ABILITIES, abilityName, abilityNamed, STANDARD_SKILLS, sameSkill } from '../skills.ts';
import { strengthOf } from '../steps.ts';
import { medicineOf, requireTreatable, treat } from './healing.ts';

export const TREATED = ['stun', 'wounds'] as const;

export function checkable(sheet: Sheet): Named[] {
  const helpers = sheet.active.filter(({ gives }) => gives?.score);
  return [
    ...sheet.skills,
    ...helpers,
    ...[...ABILITIES.map(abilityName), ...Object.values(WILL_SKILLS)].map((name) => ({ name })),
  ];
}

function trialOf(sheet: Sheet, typed: string): CheckSpec {
  const known = abilityNamed(typed) || STANDARD_SKILLS.some(({ name }) => sameSkill(name, typed)) || /[-:]/.test(typed);
  const search = {
    what: 'skill or ability on the sheet',
    advice: 'Add it with /skill, or give score:.',
    otherwise: STANDARD_SKILLS,
  };
  return skillCheckSpec(sheet, 'plain', known ? typed : lookUp(checkable(sheet), typed, search).name);
}

/** Each actor's check. Medicine is also applied to its patient. */
export function checkSkill(
  scene: AlternityScene,
  { skill, score = 0, steps, use }: { skill?: string; score?: number; steps?: number; use?: string },
): void {
  const [target] = living(scene, 'targets', isDead);
  const actors = able(scene, canAct);
  const attempts = actors.map((who) => {
    const trial = skill === undefined ? plainCheckSpec(score) : trialOf(who.sheet, skill);
    const medicine = medicineOf(trial.counts?.[0] ?? '');
    const patient = target ?? (scene.aimsAtSelf ? who : undefined);
    if (use && !medicine?.stun) throw new Refusal('use: is for first aid and treatment. Leave it out.');
    if (medicine && patient) requireTreatable(patient, target ? actors : [who], medicine);
    return { id: who.id, trial, medicine, patient: patient?.id };
  });
  for (const { id, trial, medicine, patient } of attempts) {
    const { degree } = runOn(scene, id, (run) => plainCheck(run, { ...trial, target: target?.id }, steps));
    if (!medicine || patient === undefined) continue;
    const chosen = chosenUse(scene, use);
    const track = TREATED.find((one) => one === chosen);
    runOn(scene, patient, (run) => treat(run, medicine, degree, track));
    if (medicine.stun && !chosen) offerUses(scene, TREATED, strengthOf(degree) > 0);
  }
}
