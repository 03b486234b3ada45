// What `/learn` sells. Most prices of skill adds and attribute points have not been checked against the rulebook.

import { named, Refusal, withPower } from '#text';
import { type Attribute, standardSkill } from './attributes.ts';
import { attributeOf, ownSkill, resistingRating, skillsOf, withAdds, withSkill } from './character/skills.ts';
import { type Group, HIGHEST_VALUE, type Power } from './power.ts';
import { isGroup } from './psionics/catalogue.ts';
import { requireConscious, type Sheet, type SkillName } from './sheet.ts';

/** `amount` is the price, in Possibilities during play or in skill points at creation. */
type Growth = { gain: Partial<Sheet>; amount: number };

const FIRST_ADD = { taught: 2, untaught: 5 };
const FIRST_ADD_SKILLED_ONLY = { taught: 5, untaught: 10 };
const MOST_ADDS_AT_CREATION = 3;
const PER_ATTRIBUTE_POINT = 3;
const HUMAN_LIMIT = 13;

function addToSkill(sheet: Sheet, { name, attribute: given }: SkillName, terms: Terms): Growth {
  const { teacher, foreign, creation } = terms;
  const old = resistingRating(sheet, name) ? undefined : ownSkill(sheet, name);
  const attribute = given ?? attributeOf(old ?? { name });
  if (!attribute) throw new Refusal(`The price of ${name} goes by its adds. Say what it rests on with attribute:.`);
  const value = Math.max(old?.value ?? 0, sheet[attribute]) + 1;
  if (value > HIGHEST_VALUE) throw new Refusal(`${name} is at ${HIGHEST_VALUE}, the highest. Pick another skill.`);
  const adds = value - sheet[attribute];
  const gain = withSkill(sheet, { name, value, attribute: given }, !old || sheet.byAdds?.includes(old.name));
  const advice = 'If your GM allows more, set it with /skill adds:.';
  if (creation && adds > MOST_ADDS_AT_CREATION)
    throw new Refusal(`A new character has ${MOST_ADDS_AT_CREATION} adds in a skill at most. ${advice}`);
  if (creation) return { gain, amount: 1 };
  if (old) {
    const isDoubled = sheet.origin === 'reality' && (name === 'manipulation' || name === 'resistance');
    return { gain, amount: isDoubled ? 2 * adds : adds };
  }
  const prices = standardSkill(name)?.skilledOnly ? FIRST_ADD_SKILLED_ONLY : FIRST_ADD;
  const price = teacher ? prices.taught : prices.untaught;
  return { gain, amount: foreign ? 2 * price : price };
}

/** Raises the attribute by 1, and with it every skill that is based on the attribute. */
function raiseAttribute(sheet: Sheet, attribute: Attribute): Growth {
  const value = sheet[attribute] + 1;
  const advice = `For anyone else, set it with /character torg ${attribute}:.`;
  if (value > HUMAN_LIMIT) throw new Refusal(`A human’s attributes stop at ${HUMAN_LIMIT}. ${advice}`);
  const gain = { ...sheet, [attribute]: value };
  for (const skill of skillsOf(sheet).filter((one) => attributeOf(one) === attribute))
    Object.assign(gain, withSkill(gain, { ...skill, value: skill.value + 1 }, sheet.byAdds?.includes(skill.name)));
  return { gain, amount: PER_ATTRIBUTE_POINT * value };
}

type Currency = 'skill-points' | 'possibilities';

export type Lesson =
  | { kind: 'manipulation' | 'resistance' }
  | { kind: 'skill'; name: string; attribute?: Attribute }
  | { kind: 'attribute'; attribute: Attribute }
  | { kind: 'group'; group: Group; freePower?: Power }
  | { kind: 'power'; power: Power }
  | { kind: 'specialization'; name: string };

type FirstLesson = Exclude<Lesson, { kind: 'skill' | 'attribute' }>;

export interface Terms {
  creation?: boolean;
  teacher?: boolean;
  /** The skill does not belong to the character's home world, which Torg calls a cosm. */
  foreign?: boolean;
  pay?: Currency;
}

type Price = { amount: number; currency: Currency };

const AT_CREATION = {
  manipulation: { native: 1, culture: 2, reality: 2 },
  resistance: { native: 1, culture: 1, reality: 2 },
  group: { native: 1, culture: 1, reality: 2 },
  power: { native: 1, culture: 1, reality: 2 },
};
const IN_PLAY = { taught: 5, untaught: 10, power: 1 };
const SPECIALIZATION = { type: 1, trademark: 2 };

function priceOf(sheet: Sheet, lesson: FirstLesson, { creation, teacher, pay }: Terms): Price {
  if (lesson.kind === 'specialization') {
    if (pay === 'skill-points') throw new Refusal('A specialization is paid for in Possibilities. Leave out pay:.');
    return { amount: isGroup(lesson.name) ? SPECIALIZATION.type : SPECIALIZATION.trademark, currency: 'possibilities' };
  }
  if (creation) {
    const isSkill = lesson.kind === 'manipulation' || lesson.kind === 'resistance';
    if (isSkill && pay === 'possibilities')
      throw new Refusal('At creation a skill is paid for in skill points. Leave out pay:.');
    return { amount: AT_CREATION[lesson.kind][sheet.origin], currency: pay ?? 'skill-points' };
  }
  if (pay === 'skill-points')
    throw new Refusal('Skill points are spent only at creation. Add creation:true, or leave out pay:.');
  const amount = lesson.kind === 'power' ? IN_PLAY.power : IN_PLAY[teacher ? 'taught' : 'untaught'];
  return { amount: sheet.origin === 'reality' ? amount * 2 : amount, currency: 'possibilities' };
}

function withNewPower(sheet: Sheet, power: Power): Power[] {
  if (named(sheet.powers, power.name)) throw new Refusal(`${power.name} is already on the sheet. Pick another power.`);
  return withPower(sheet, power);
}

function groupGain(sheet: Sheet, group: Group, power: Power | undefined): Partial<Sheet> {
  if (sheet.manipulation === undefined)
    throw new Refusal('A power group needs an add in psionic manipulation. /learn name:manipulation comes first.');
  if (sheet.groups.includes(group)) throw new Refusal(`${group} is already known. Name one of its powers instead.`);
  if (!power) throw new Refusal(`${group} comes with one free power. Name it with free-power:.`);
  const groups = power.groups.length > 0 ? power.groups : [group];
  if (!groups.includes(group))
    throw new Refusal(`${power.name} belongs to ${groups.join(' and ')}. The free power must be one of ${group}.`);
  return { groups: [...sheet.groups, group], powers: withNewPower(sheet, { ...power, groups }) };
}

function powerGain(sheet: Sheet, power: Power): Partial<Sheet> {
  const powers = withNewPower(sheet, power);
  const { name, groups } = power;
  if (groups.length === 0)
    throw new Refusal(`A power needs its group, and none is listed for ${name}. Say which with group:.`);
  if (!groups.some((group) => sheet.groups.includes(group)))
    throw new Refusal(`A power needs its group. Learn ${groups.join(' or ')} first, with ${name} as its free power.`);
  return { powers };
}

function specializationGain(sheet: Sheet, name: string): Partial<Sheet> {
  const rule = 'A character has one specialization, a Type or a Trademark';
  if (sheet.specialization)
    throw new Refusal(`${rule}, and has it in ${sheet.specialization}. /character torg specialization: corrects it.`);
  if (!sheet.groups.some((group) => group === name) && !named(sheet.powers, name))
    throw new Refusal(`A specialization needs a group or a power that the character has. Learn ${name} first.`);
  return { specialization: name };
}

function gainFrom(sheet: Sheet, lesson: FirstLesson): Partial<Sheet> {
  if (lesson.kind === 'group') return groupGain(sheet, lesson.group, lesson.freePower);
  if (lesson.kind === 'power') return powerGain(sheet, lesson.power);
  if (lesson.kind === 'specialization') return specializationGain(sheet, lesson.name);
  return withAdds(sheet, { name: lesson.kind }, 1);
}

function purchaseOf(sheet: Sheet, lesson: Lesson, terms: Terms): { gain: Partial<Sheet>; price: Price } {
  const { kind } = lesson;
  const hasSkill = (kind === 'manipulation' || kind === 'resistance') && sheet[kind] !== undefined;
  if (!hasSkill && kind !== 'skill' && kind !== 'attribute')
    return { gain: gainFrom(sheet, lesson), price: priceOf(sheet, lesson, terms) };
  if (kind === 'attribute' && (terms.creation || terms.pay === 'skill-points'))
    throw new Refusal('An attribute is raised in play, with Possibilities. At creation, set it with /character torg.');
  const currency = terms.creation ? 'skill-points' : 'possibilities';
  if ((terms.pay ?? currency) !== currency)
    throw new Refusal('An add costs skill points at creation, and Possibilities in play. Leave out pay:.');
  const { gain, amount } =
    kind === 'attribute'
      ? raiseAttribute(sheet, lesson.attribute)
      : addToSkill(sheet, kind === 'skill' ? lesson : { name: kind }, terms);
  return { gain, price: { amount, currency } };
}

export function learn(sheet: Sheet, lesson: Lesson, terms: Terms): { sheet: Sheet; price: Price } {
  requireConscious(sheet);
  const { gain, price } = purchaseOf(sheet, lesson, terms);
  const pool = price.currency === 'possibilities' ? 'possibilities' : 'skillPoints';
  const unit = pool === 'possibilities' ? 'Possibilities' : 'skill points';
  const advice = `/character torg ${price.currency}: sets the number.`;
  if (sheet[pool] < price.amount)
    throw new Refusal(`The price in ${unit} is ${price.amount}, and the sheet has ${sheet[pool]}. ${advice}`);
  return { sheet: { ...sheet, ...gain, [pool]: sheet[pool] - price.amount }, price };
}
