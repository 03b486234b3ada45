import { beginAction } from '#rules/acting';
import { able, living, trained } from '#rules/combat';
import { type Character, isNpc } from '#rules/state';
import {
  ATTRIBUTES,
  type Attribute,
  attributeName,
  attributeNamed,
  STANDARD_SKILLS,
  standardName,
  standardSkill,
} from '#rules/torg/attributes';
import {
  attributeOf,
  effectTerms,
  mayTry,
  ownSkill,
  type Rating,
  ratingIn,
  resistingRating,
  skillsOf,
  termOf,
  termsOnEveryTotal,
} from '#rules/torg/character/skills';
import { type CheckSpec, check } from '#rules/torg/check';
import { playCardsAgainst } from '#rules/torg/combat/defend';
import type { Check } from '#rules/torg/events';
import { playRound } from '#rules/torg/psionics/upkeep';
import { rollBonus } from '#rules/torg/roll';
import type { BonusRoll } from '#rules/torg/round-state';
import type { Run } from '#rules/torg/run';
import { runOn, type Torg, type TorgScene } from '#rules/torg/scene';
import { isDead, isUnconscious, requireConscious, type Sheet } from '#rules/torg/sheet';
import { modifiers, type Term } from '#rules/working';
import { lookUp, type Named, Refusal, sameName, withWords } from '#text';
import { requireTreatable, treat } from './first-aid.ts';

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

/** Maps a skill to the target's opposing skill. For an unlisted skill, both characters use the same one. */
const OPPOSED = new Map([
  ['charm', 'willpower'],
  ['persuasion', 'willpower'],
  ['stealth', 'find'],
]);
const HEALING_SKILLS = [{ name: 'first aid' }, { name: 'medicine' }];

export function checkable(sheet: Sheet): Named[] {
  return [...skillsOf(sheet), ...ATTRIBUTES.map((attribute) => ({ name: attributeName(attribute) }))];
}

function healingSkillNamed(typed = ''): string | undefined {
  const [skill, another] = typed.length > 2 ? withWords(HEALING_SKILLS, standardName(typed)) : [];
  return another ? undefined : skill?.name;
}

export function isHealingSkill(typed: string | undefined): boolean {
  return healingSkillNamed(typed) !== undefined;
}

/** Expands a typed skill name. `scholar` becomes `scholar (history)` if the character has no other scholar skill. */
export function skillMeant(sheets: readonly Sheet[], typed: string): string {
  const own = sheets
    .flatMap(checkable)
    .filter((one, index, all) => all.findIndex(({ name }) => sameName(name, one.name)) === index);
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

function skillTerms(
  sheet: Sheet,
  skill: string | undefined,
  { score = 0, unskilled }: CheckOptions,
): { terms: Term[]; skilled: boolean; attribute?: Attribute } {
  if (skill === undefined)
    return { terms: [{ label: 'score', value: score }, ...termsOnEveryTotal(sheet)], skilled: !unskilled };
  const { label, value, skilled, attribute } = ratingIn(sheet, skill);
  return {
    attribute,
    terms: [{ label: skilled ? label : `${skill}, unskilled`, value }, ...effectTerms(sheet, skill)],
    skilled: skilled && !unskilled,
  };
}

function rollCheck(run: Run, skill: string | undefined, given: Omit<CheckSpec, 'skill'>, options: CheckOptions): Check {
  const { turn, actions = 0, modifier } = options;
  const { terms, skilled, attribute } = skillTerms(run.sheet, skill, options);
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

function giveFirstAid(
  scene: TorgScene,
  skill: string | undefined,
  patient: Character<Torg>,
  options: CheckOptions,
): void {
  const { actor: healer } = scene;
  if (scene.actors.length > 1) throw new Refusal('A patient gets one try at first aid. Name one character to make it.');
  const { difficulty = requireTreatable(patient, isNpc(patient) && !isNpc(healer)) } = options;
  requireTreatable(patient, true);
  const spec = {
    kind: 'healing' as const,
    target: patient === healer ? undefined : patient.id,
    against: [{ label: 'DN', value: difficulty }],
  };

  const { success } = runOn(scene, healer.id, (run) => rollCheck(run, skill, spec, options));
  runOn(scene, patient.id, (run) => treat(run, success === true));
}

function opposingRating(skill: string, actor: Sheet, target: Sheet): Rating {
  const attribute = attributeOf(ownSkill(actor, skill) ?? { name: skill });
  return resistingRating(target, skill) ?? ratingIn(target, OPPOSED.get(skill) ?? skill, attribute);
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
    giveFirstAid(scene, skill, scene.character(patient.id), options);
    return;
  }
  const rating =
    target && skill && difficulty === undefined ? opposingRating(skill, scene.actor.sheet, target.sheet) : undefined;
  const opposed = rating ? [termOf(rating)] : [];
  const against = difficulty === undefined ? opposed : [{ label: 'DN', value: difficulty }];
  for (const { id } of scene.actors) {
    const made = runOn(scene, id, (run) =>
      rollCheck(run, skill, { kind: 'plain', target: target?.id, against }, options),
    );
    if (target) playCardsAgainst(scene, target, made, rating?.attribute);
  }
}
