import { beginAction } from '#rules/acting';
import { able, living, trained } from '#rules/combat';
import { isNpc } from '#rules/state';
import { modifiers } from '#rules/working';
import { capital, lookUp, type Named, Refusal, sameName, withWords } from '#text';
import { ATTRIBUTES, attributeNamed, STANDARD_SKILLS, standardName, standardSkill } from './attributes.ts';
import { requireTreatable, treat } from './character/recovery.ts';
import { mayTry, opposingRating, scoreIn, skillsOf, termOf } from './character/skills.ts';
import { playCardsAgainst } from './combat/defend.ts';
import type { Check } from './events.ts';
import { playRound } from './psionics/round.ts';
import { type CheckSpec, check, rollBonus } from './roll.ts';
import { type Run, runOn, type TorgScene } from './scene.ts';
import { type BonusRoll, isDead, isUnconscious, requireConscious, type Sheet } from './sheet.ts';

interface CheckOptions {
  score?: number;
  skill?: string;
  unskilled?: boolean;
  difficulty?: number;
  modifier?: number;
  turn?: boolean;
  /** How many more actions the character will take this round. It is allowed only with `turn`. */
  actions?: number;
}

const HEALING_SKILLS = [{ name: 'first aid' }, { name: 'medicine' }];

export function checkable(sheet: Sheet): Named[] {
  return [...skillsOf(sheet), ...ATTRIBUTES.map((attribute) => ({ name: capital(attribute) }))];
}

export function healingSkillNamed(typed = ''): string | undefined {
  const [skill, another] = typed.length > 2 ? withWords(HEALING_SKILLS, standardName(typed)) : [];
  return another ? undefined : skill?.name;
}

/** Expands a typed skill name. `scholar` becomes `scholar (history)` if the character has no other scholar skill. */
export function skillMeant(sheets: readonly Sheet[], typed: string): string {
  const all = sheets.flatMap(checkable);
  const own = all.filter((one, index) => all.findIndex(({ name }) => sameName(name, one.name)) === index);
  const name = standardName(typed);
  const [field, another] = own.filter((one) => standardSkill(one.name)?.name === name);
  if (attributeNamed(typed)) return typed;
  if (field && !another && sheets.length === 1) return field.name;
  if (/[(:]/.test(name) && standardSkill(name)) return name;
  const advice = 'Add it with /skill, or give score:.';
  return lookUp(own, name, { what: 'skill or attribute', advice, otherwise: STANDARD_SKILLS }).name;
}

/** Removes from the action any actor who is unconscious or barred from the skill. Returns the skill's full name. */
export function ableToCheck(scene: TorgScene, typed: string | undefined): string | undefined {
  const conscious = able(scene, (sheet) => !isUnconscious(sheet));
  for (const { sheet } of conscious) requireConscious(sheet);
  if (typed === undefined) return undefined;
  const sheets = conscious.map(({ sheet }) => sheet);
  const skill = skillMeant(sheets, typed);
  trained(scene, skill, (sheet) => mayTry(sheet, skill), 'It can be bought with /learn, or written with /skill.');
  return skill;
}

function rollCheck(run: Run, skill: string | undefined, given: Omit<CheckSpec, 'skill'>, options: CheckOptions): Check {
  const { turn, actions = 0, modifier } = options;
  const { terms, skilled: hasSkill, attribute } = scoreIn(run.sheet, skill, options.score);
  const skilled = hasSkill && !options.unskilled;
  const spec = { attribute, skillName: skill, ...given };
  const judge = (roll: BonusRoll, multiAction?: number): Check => {
    const added = modifiers({ 'multi-action': multiAction, modifier });
    if (spec.against.length > 0)
      return check(run, { ...spec, skill: terms, against: [...spec.against, ...added], added }, roll);
    // With no difficulty to raise, the modifiers lower the total instead.
    const lowered = added.map(({ label, value }) => ({ label, value: -value }));
    return check(run, { ...spec, skill: [...terms, ...lowered] }, roll);
  };
  if (!turn) return judge(rollBonus(run, 'check', skilled));
  const declared = { actions: 1 + actions, later: actions };
  return playRound(run, declared, ({ ranks, roll }) => judge(roll(skilled), ranks.onAction(0)));
}

function giveFirstAid(scene: TorgScene, skill: string | undefined, patientId: number, options: CheckOptions): void {
  const { actor: healer } = scene;
  const patient = scene.character(patientId);
  if (scene.actors.length > 1) throw new Refusal('A patient gets one try at first aid. Name one character to make it.');
  const { difficulty = requireTreatable(patient, isNpc(patient) && !isNpc(healer)) } = options;
  requireTreatable(patient, true);
  const target = patient === healer ? undefined : patient.id;
  const against = [{ label: 'DN', value: difficulty }];
  const spec = { kind: 'healing', target, against } as const;
  const { success } = runOn(scene, healer.id, (run) => rollCheck(run, skill, spec, options));
  runOn(scene, patient.id, (run) => treat(run, success === true));
}

export function checkSkill(scene: TorgScene, options: CheckOptions): void {
  const { difficulty, turn, actions } = options;
  const [target] = living(scene, 'targets', isDead);
  const healingSkill = healingSkillNamed(options.skill);
  const patient = healingSkill && (target ?? (scene.aimsAtSelf ? scene.actor : undefined));
  if (actions !== undefined && !turn)
    throw new Refusal('actions: is for a check that takes the turn. Add turn:true, or leave it out.');
  const skill = ableToCheck(scene, patient ? healingSkill : options.skill);
  if (turn) for (const who of scene.actors) beginAction(scene, who);
  if (patient) {
    giveFirstAid(scene, skill, patient.id, options);
    return;
  }
  const rating =
    target && skill && difficulty === undefined ? opposingRating(skill, scene.actor.sheet, target.sheet) : undefined;
  const opposed = rating ? [termOf(rating)] : [];
  const against = difficulty === undefined ? opposed : [{ label: 'DN', value: difficulty }];
  const spec = { kind: 'plain', target: target?.id, against } as const;
  for (const { id } of scene.actors) {
    const made = runOn(scene, id, (run) => rollCheck(run, skill, spec, options));
    if (target) playCardsAgainst(scene, target, made, rating?.attribute);
  }
}
