// The rule of /check: a plain skill check, or one that treats, taunts or assists its target.

import { type CheckSpec, mayTry, plainCheck, skillCheckSpec } from '#rules/alternity/check';
import type { Edition } from '#rules/alternity/edition';
import { HELPED, helpSteps, isTaunt, putEffect, stepsForTwoActions, TAUNTED, useUp } from '#rules/alternity/effects';
import { heldSkill, heldSkills } from '#rules/alternity/held-skills';
import { resistanceIfAlert, resistedBy } from '#rules/alternity/resistance';
import { openScene } from '#rules/alternity/run';
import { type AlternityScene, type Character, chosenUse, editionOf, offerUses, runOn } from '#rules/alternity/scene';
import { canAct, isDead, requireConscious, type Sheet } from '#rules/alternity/sheet';
import { ABILITY_NAMES, abilityNamed, broadSkillOf, STANDARD_SKILLS, standardOf } from '#rules/alternity/skills';
import { type Degree, strengthOf } from '#rules/alternity/steps';
import { able, living, trained } from '#rules/combat';
import { isHidden } from '#rules/state';
import { modifiers } from '#rules/working';
import { fold, lookUp, type Named, Refusal } from '#text';
import { type Medicine, medicineOf, requireTreatable, treat } from './healing.ts';

const TREATED = ['stun', 'wounds'] as const;
export const CHECK_USES = [...TREATED, 'help'] as const;

/** Rolls one actor's check, and returns its degree. */
type Roll = (id: number) => Degree;

interface SkillCheck {
  skill?: string;
  score?: number;
  steps?: number;
  use?: (typeof CHECK_USES)[number];
  actions?: number;
  /** The check is the character's action in a fight. */
  isTurn?: boolean;
  /** The GM asked for the check, so the character did not choose to make it. */
  isAsked?: boolean;
}

export function checkable(sheet: Sheet, edition: Edition): Named[] {
  const helpers = sheet.active.filter(({ gives }) => gives?.score);
  return [...heldSkills(sheet, edition), ...helpers, ...ABILITY_NAMES];
}

function skillMeant(sheets: readonly Sheet[], typed: string, edition: Edition): string {
  if (abilityNamed(typed) || standardOf(typed).broad) return typed;
  const own = new Map(sheets.flatMap((sheet) => checkable(sheet, edition)).map((one) => [fold(one.name), one]));
  const advice = 'Add it with /skill, or give score:.';
  return lookUp([...own.values()], typed, { what: 'skill or ability', advice, otherwise: STANDARD_SKILLS }).name;
}

/** Drops any actor who is unconscious or lacks the required training. Returns the skill's name. */
export function ableToCheck(scene: AlternityScene, typed: string | undefined): string | undefined {
  const conscious = able(scene, canAct);
  for (const { sheet } of conscious) requireConscious(sheet);
  if (typed === undefined) return undefined;
  const sheets = conscious.map(({ sheet }) => sheet);
  const edition = editionOf(scene);
  const skill = skillMeant(sheets, typed, edition);
  const advice = 'A rank can be bought with /learn, or written with /skill.';
  trained(scene, standardOf(skill).name, (sheet) => mayTry(sheet, skill, edition), advice);
  return skill;
}

/** A refusal would tell whether a secret taunt had worked. So after one, taunts stay secret and are never refused. */
function requireTauntable({ secret }: AlternityScene, { name, sheet }: Character): void {
  if (sheet.tauntedInSecret && !secret)
    throw new Refusal(`Only the GM knows whether a secret taunt has worked on ${name} in this scene. Add secret:true.`);
  if (sheet.wasTaunted && !sheet.tauntedInSecret)
    throw new Refusal(`A taunt has worked on ${name} in this scene, and no other will. Try something else.`);
}

/** Once one of a group is seen to succeed, the rest do not try. */
function taunt(scene: AlternityScene, target: Character, roll: Roll): void {
  requireTauntable(scene, target);
  for (const who of scene.actors) {
    const { wasTaunted } = scene.character(target.id).sheet;
    if (wasTaunted && !scene.secret) scene.leaveOut([who]);
    else {
      const steps = strengthOf(roll(who.id));
      if (steps === 0 || wasTaunted) continue;
      runOn(scene, target.id, (run) => {
        run.sheet.wasTaunted = true;
        putEffect(run, { ...TAUNTED, steps, scene: true, covert: scene.secret || undefined }, true);
      });
    }
  }
  // Players cannot name a hidden NPC, so they would never meet the refusal.
  if (!scene.secret || isHidden(target)) return;
  runOn(scene, target.id, ({ sheet }) => {
    sheet.tauntedInSecret = true;
    openScene(sheet, {});
  });
}

function assist(scene: AlternityScene, target: Character, skill: string, roll: Roll): void {
  const on = broadSkillOf(skill);
  const edition = editionOf(scene);
  const advice = 'An assistant needs at least the broad skill.';
  const holds = (sheet: Sheet): boolean => [on, skill].some((name) => heldSkill(sheet, name, edition));
  const assistants = trained(scene, on, holds, advice);
  const early = assistants.find(({ id }) => target.sheet.effects.some(({ by }) => by === id));
  if (early)
    throw new Refusal(`${early.name} is helping ${target.name} already. Wait for ${target.name} to use that help.`);
  const fight = scene.read('fight');
  const lasts = fight ? { lastRound: fight.round } : { scene: true };
  for (const { id } of assistants) {
    const help = { ...HELPED, by: id, on, steps: helpSteps(roll(id)), covert: scene.secret || undefined, ...lasts };
    runOn(scene, target.id, (run) => putEffect(run, help));
  }
}

function giveMedicine(scene: AlternityScene, medicine: Medicine, patient: Character, roll: Roll, use?: string): void {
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
    const degree = roll(healer.id);
    const chosen = chosenUse(scene, use);
    const track = TREATED.find((one) => one === chosen);
    runOn(scene, patient.id, (run) => treat(run, medicine, degree, track));
    if (medicine.stun && !chosen) offerUses(scene, TREATED, strengthOf(degree) > 0);
  }
}

function rollCheck(scene: AlternityScene, id: number, options: SkillCheck, target?: Character): Degree {
  const { skill, score = 0, steps, use, actions, isTurn, isAsked } = options;
  return runOn(scene, id, (run) => {
    const bare: CheckSpec = { kind: 'plain', skill: 'Check', score, steps: [] };
    const trial = skill === undefined ? bare : skillCheckSpec(run, 'plain', skill);
    const ability = target && skill !== undefined && use !== 'help' ? resistedBy(skill, run.edition) : undefined;
    const added = [
      ...(ability && target ? resistanceIfAlert(ability, target.sheet, run.edition) : []),
      ...(skill === undefined ? [] : useUp(run, HELPED, broadSkillOf(skill))),
      ...(isAsked ? [] : useUp(run, TAUNTED)),
      ...(isTurn ? stepsForTwoActions(scene, run, actions) : []),
      ...modifiers({ situation: steps }),
    ];
    return plainCheck(run, { ...trial, target: target?.id, ...(ability && { resisted: true }) }, added).degree;
  });
}

/** Rolls the check for each actor. With a target, it may also treat, taunt or assist that target. */
export function checkSkill(scene: AlternityScene, options: SkillCheck): void {
  const { skill: typed, use } = options;
  const edition = editionOf(scene);
  const [target] = living(scene, 'targets', isDead);
  const patient = target ?? (scene.aimsAtSelf ? scene.actor : undefined);
  const medicine = patient && use !== 'help' ? medicineOf(typed) : undefined;
  const skill = ableToCheck(scene, medicine?.name ?? typed);
  const roll: Roll = (id) => rollCheck(scene, id, { ...options, skill }, target);
  if (use === 'help') {
    if (!target || !skill || abilityNamed(skill))
      throw new Refusal('To assist, name a skill, and not an ability, in skill:, and someone else in target:.');
    assist(scene, target, skill, roll);
  } else if (use && !medicine?.stun)
    throw new Refusal('That use: is for first aid and treatment, with a target:. Leave it out.');
  else if (medicine && patient) giveMedicine(scene, medicine, patient, roll, use);
  else if (patient && isTaunt(skill, edition)) {
    if (!target) throw new Refusal('Nobody taunts themselves. Name someone else in target:.');
    // The typed name decides whether the check takes a turn, so part of a name will not do.
    if (!isTaunt(typed, edition)) throw new Refusal('A taunt takes an action, so write skill:taunt in full.');
    taunt(scene, target, roll);
  } else for (const { id } of scene.actors) roll(id);
}
