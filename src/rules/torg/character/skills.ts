import { named, withItem, without } from '../../../text/names.ts';
import { Refusal } from '../../../text/refusal.ts';
import type { Term } from '../../working.ts';
import type { Attribute } from '../attributes.ts';
import { attributeName, attributeNamed, MENTAL_SKILLS, standardAttribute, standardName } from '../attributes.ts';
import type { Sheet, Skill } from '../sheet.ts';

/** A number to roll with. Without the skill it is the attribute, and a 20 does not roll again. */
export interface Rating extends Term {
  skilled: boolean;
}

export function termOf({ label, value }: Rating): Term {
  return { label, value };
}

export function mentalField(name: string): (typeof MENTAL_SKILLS)[number] | undefined {
  return MENTAL_SKILLS.find((field) => field === standardName(name));
}

/** Every skill on the sheet, those with fields of their own included. */
export function skillsOf(sheet: Sheet): Skill[] {
  return [
    ...MENTAL_SKILLS.flatMap((name) => (sheet[name] === undefined ? [] : { name, value: sheet[name] })),
    ...sheet.skills,
  ];
}

export function attributeOf({ name, attribute }: Pick<Skill, 'name' | 'attribute'>): Attribute | undefined {
  return attribute ?? standardAttribute(name);
}

/** A skill or an attribute. `otherwise` is the attribute behind a skill that the rules do not list. */
export function ratingIn(sheet: Sheet, typed: string, otherwise?: Attribute): Rating {
  const name = standardName(typed);
  const own = named(skillsOf(sheet), name);
  if (own) return { label: own.name, value: own.value, skilled: true };
  if (name === 'manipulation' || name === 'resistance')
    throw new Refusal(`Psionic ${name} cannot be used unskilled. Set it with /character torg ${name}:.`);
  const attribute = attributeNamed(name) ?? standardAttribute(name) ?? otherwise;
  if (!attribute) throw new Refusal(`${name} is not on the sheet. Add it with /skill, or give score:.`);
  return { label: attributeName(attribute), value: sheet[attribute], skilled: attributeNamed(name) !== undefined };
}

/** Dodge, or against a blow the better of the two melee skills. */
export function defenceIn(sheet: Sheet, melee: boolean): Rating {
  if (!melee) return ratingIn(sheet, 'dodge');
  const [armed, unarmed] = [ratingIn(sheet, 'melee weapons'), ratingIn(sheet, 'unarmed combat')];
  return unarmed.value > armed.value || (unarmed.value === armed.value && unarmed.skilled) ? unarmed : armed;
}

/** A value of 0 takes the skill off the sheet. */
export function withSkill(sheet: Sheet, { name: typed, value, attribute }: Skill): Partial<Sheet> {
  const [name, field, base] = [standardName(typed), mentalField(typed), attributeNamed(typed)];
  if (base) throw new Refusal(`${attributeName(base)} is an attribute. Set it with /character torg ${base}:.`);
  const old = named(skillsOf(sheet), name);
  if (value === 0 && !old)
    throw new Refusal(`${name} is not on the sheet, so there is nothing to remove. /character show lists the skills.`);
  if (field) return { [field]: value || undefined };
  const skill = { name: old?.name ?? name, value, attribute: attribute ?? old?.attribute };
  return {
    skills: value === 0 ? without(sheet.skills, skill.name) : withItem(sheet.skills, skill, 'skills', '/skill value:0'),
  };
}
