import { conditionTerms } from '#rules/effects';
import { type Attribute, attributeNamed, MENTAL_SKILLS, standardName, standardSkill } from '#rules/torg/attributes';
import { modifiersFrom } from '#rules/torg/conditions';
import { MissingNumbers, type Power } from '#rules/torg/power';
import type { Defence, Sheet, Skill, SkillName } from '#rules/torg/sheet';
import { modifiers, type Term } from '#rules/working';
import { capital, named, Refusal, SKILL_LIMIT, sameName, withItem, without } from '#text';

/** The number that a character adds to a roll. A character who lacks the skill uses its attribute. */
export interface Rating extends Term {
  skilled: boolean;
  /** The requested skill's name, even if the character lacks the skill. */
  name: string;
  attribute?: Attribute;
}

export function termOf({ label, value }: Rating): Term {
  return { label, value };
}

export function mentalField(name: string): (typeof MENTAL_SKILLS)[number] | undefined {
  return MENTAL_SKILLS.find((field) => field === standardName(name));
}

export function skillsOf(sheet: Sheet): Skill[] {
  const mental = MENTAL_SKILLS.flatMap((name) => (sheet[name] === undefined ? [] : { name, value: sheet[name] }));
  return [...mental, ...sheet.skills];
}

export function attributeOf({ name, attribute }: SkillName): Attribute | undefined {
  return attribute ?? standardSkill(name)?.attribute;
}

export function ownSkill(sheet: Sheet, name: string): Skill | undefined {
  const skills = skillsOf(sheet);
  return named(skills, name) ?? skills.find((skill) => sameName(standardName(skill.name), standardName(name)));
}

/** Whether the character has the skill, or the book lets anyone try it. */
export function mayTry(sheet: Sheet, name: string): boolean {
  return Boolean(ownSkill(sheet, name) || attributeNamed(name)) || standardSkill(name)?.skilledOnly === false;
}

function ratingOf(own: Skill, skilled: boolean): Rating {
  return { name: own.name, label: own.name, value: own.value, skilled, attribute: attributeOf(own) };
}

/** Looks up a skill or an attribute. An unknown skill falls back on the `otherwise` attribute. */
export function ratingIn(sheet: Sheet, typed: string, otherwise: Attribute = 'dexterity'): Rating {
  const own = ownSkill(sheet, typed);
  if (own && !own.resistsOnly) return ratingOf(own, true);
  const name = standardName(typed);
  const typedAttribute = attributeNamed(typed);
  const attribute = typedAttribute ?? standardSkill(name)?.attribute ?? otherwise;
  return { name, label: capital(attribute), value: sheet[attribute], skilled: typedAttribute !== undefined, attribute };
}

/** A value that the sheet has only to resist this skill. */
export function resistingRating(sheet: Sheet, skill: string): Rating | undefined {
  const own = ownSkill(sheet, skill);
  return own?.resistsOnly ? ratingOf(own, false) : undefined;
}

export function termsOnEveryTotal(sheet: Sheet): Term[] {
  return [...conditionTerms(sheet.effects), ...modifiersFrom(sheet, 'onTotals')];
}

/** Lists the modifiers that a character's conditions give to a roll of this skill. */
export function effectTerms(sheet: Sheet, name: string): Term[] {
  const skill = sheet.effects.some(({ losesAdds }) => losesAdds) && ownSkill(sheet, name);
  const attribute = skill && attributeOf(skill);
  const lostAdds = attribute ? Math.min(0, sheet[attribute] - skill.value) : 0;
  return [...termsOnEveryTotal(sheet), ...modifiers({ Unskilled: lostAdds })];
}

/** The passive defence: dodge against a shot, the better melee skill against a blow, or an interaction's own skill. */
export function ratingAgainst(sheet: Sheet, kind: Exclude<Defence, 'psionic'>): Rating {
  if (kind === 'ranged') return ratingIn(sheet, 'dodge');
  if (kind !== 'melee') return resistingRating(sheet, kind) ?? ratingIn(sheet, kind);
  const armed = ratingIn(sheet, 'melee weapons');
  const unarmed = ratingIn(sheet, 'unarmed combat');
  return unarmed.value > armed.value || (unarmed.value === armed.value && unarmed.skilled) ? unarmed : armed;
}

/** A value of 0 removes the skill. With `byAdds`, the skill will rise and fall with its attribute. */
export function withSkill(sheet: Sheet, given: Skill, byAdds = false): Partial<Sheet> {
  const { name: typed, value, attribute, resistsOnly } = given;
  const base = attributeNamed(typed);
  if (base) throw new Refusal(`${capital(base)} is an attribute. Set it with /character torg ${base}:.`);
  const old = ownSkill(sheet, typed);
  const name = old?.name ?? standardName(typed);
  if (value === 0 && !old)
    throw new Refusal(`${name} is not on the sheet, so there is nothing to remove. /character show lists the skills.`);
  const following = (sheet.byAdds ?? []).filter((one) => one !== name);
  if (byAdds && value > 0) following.push(name);
  const changes = { byAdds: following.length > 0 ? following : undefined };
  const field = mentalField(typed);
  if (field) return { ...changes, [field]: value || undefined };
  if (value === 0) return { ...changes, skills: without(sheet.skills, name) };
  const skill = { name, value, attribute: attribute ?? old?.attribute, resistsOnly };
  return { ...changes, skills: withItem(sheet.skills, skill, 'skills', '/skill value:0', SKILL_LIMIT) };
}

/** Like `withSkill`, but takes the skill's adds instead of its value. Passing 0 removes the skill. */
export function withAdds(sheet: Sheet, { name, attribute: given }: SkillName, adds: number): Partial<Sheet> {
  const attribute = given ?? attributeOf(ownSkill(sheet, name) ?? { name }) ?? attributeNamed(name);
  if (!attribute)
    throw new Refusal(`${name} is not one of the book’s skills. Say what its adds rest on with attribute:.`);
  return withSkill(sheet, { name, value: adds && sheet[attribute] + adds, attribute: given }, true);
}

/** If an attribute changes, its skills change by the same amount. This affects only skills listed in `byAdds`. */
export function withSkillsFollowing(before: Sheet, changes: Partial<Sheet>): Sheet {
  const sheet = { ...before, ...changes };
  for (const name of before.byAdds ?? []) {
    const skill = ownSkill(sheet, name);
    const attribute = skill && attributeOf(skill);
    const isSetAnew = name in changes && !('byAdds' in changes);
    if (isSetAnew) sheet.byAdds = sheet.byAdds?.filter((one) => one !== name);
    else if (attribute && sheet[attribute] !== before[attribute]) {
      const value = Math.max(1, skill.value + sheet[attribute] - before[attribute]);
      Object.assign(sheet, withSkill(sheet, { ...skill, value }, true));
    }
  }
  return sheet;
}

/** What a character adds to a roll, with any modifiers. */
export type Score = Pick<Rating, 'skilled' | 'attribute'> & { terms: Term[] };

/** With no skill, the character rolls a `bare` number. */
export function scoreIn(sheet: Sheet, skill: string | undefined, bare = 0): Score {
  if (skill === undefined)
    return { terms: [{ label: 'score', value: bare }, ...termsOnEveryTotal(sheet)], skilled: true };
  const { label, value, skilled, attribute } = ratingIn(sheet, skill);
  const terms = [{ label: skilled ? label : `${skill}, unskilled`, value }, ...effectTerms(sheet, skill)];
  return { terms, skilled, attribute };
}

/** Maps a skill to the target's opposing skill. For an unlisted skill, both characters use the same one. */
const OPPOSED = new Map(Object.entries({ charm: 'willpower', persuasion: 'willpower', stealth: 'find' }));

export function opposingRating(skill: string, actor: Sheet, target: Sheet): Rating {
  const attribute = attributeOf(ownSkill(actor, skill) ?? { name: skill });
  return resistingRating(target, skill) ?? ratingIn(target, OPPOSED.get(skill) ?? skill, attribute);
}

const TYPE_BONUS = 1;
const TRADEMARK_BONUS = 2;

function specializationBonus({ specialization }: Sheet, power: Power): number {
  if (!specialization) return 0;
  if (power.groups.some((group) => sameName(group, specialization))) return TYPE_BONUS;
  return sameName(power.name, specialization) ? TRADEMARK_BONUS : 0;
}

export function manipulationWith(sheet: Sheet, power: Power): Term[] {
  const advice = 'Set it with /character torg manipulation:, or buy it with /learn.';
  if (sheet.manipulation === undefined) throw new Refusal(`Psionic manipulation cannot be used unskilled. ${advice}`);
  const bonus = modifiers({ specialization: specializationBonus(sheet, power) });
  return [{ label: 'skill', value: sheet.manipulation }, ...bonus, ...effectTerms(sheet, 'manipulation')];
}

export function personalDifficulty(sheet: Sheet, power: Power): Term[] {
  if (power.difficulty === undefined) throw new MissingNumbers(power, ['difficulty']);
  const own = power.groups.includes('Kinesis') ? sheet.tech : sheet.social;
  return [{ label: 'DN', value: power.difficulty }, ...modifiers({ axiom: (power.axiom ?? own) - own })];
}
