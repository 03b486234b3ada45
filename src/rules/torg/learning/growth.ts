// The prices of skill adds and attribute points. Most have not been checked against the rulebook.

import { type Attribute, standardSkill } from '#rules/torg/attributes';
import { attributeOf, ownSkill, resistingRating, skillsOf, withSkill } from '#rules/torg/character/skills';
import { HIGHEST_VALUE } from '#rules/torg/power';
import type { Sheet, Skill } from '#rules/torg/sheet';
import { Refusal } from '#text';

interface Growth {
  gain: Partial<Sheet>;
  /** The price, in Possibilities during play or in skill points at creation. */
  amount: number;
}

const FIRST_ADD = { taught: 2, untaught: 5 };
const FIRST_ADD_SKILLED_ONLY = { taught: 5, untaught: 10 };
const MOST_ADDS_AT_CREATION = 3;
const PER_ATTRIBUTE_POINT = 3;
const HUMAN_LIMIT = 13;

export function addToSkill(
  sheet: Sheet,
  { name, attribute: given }: Pick<Skill, 'name' | 'attribute'>,
  { teacher, foreign, creation }: { teacher?: boolean; foreign?: boolean; creation?: boolean },
): Growth {
  const old = resistingRating(sheet, name) ? undefined : ownSkill(sheet, name);
  const attribute = given ?? attributeOf(old ?? { name });
  if (!attribute) throw new Refusal(`The price of ${name} goes by its adds. Say what it rests on with attribute:.`);
  const value = Math.max(old?.value ?? 0, sheet[attribute]) + 1;
  if (value > HIGHEST_VALUE) throw new Refusal(`${name} is at ${HIGHEST_VALUE}, the highest. Pick another skill.`);
  const adds = value - sheet[attribute];
  const gain = withSkill(sheet, { name, value, attribute: given }, !old || sheet.byAdds?.includes(old.name));
  if (creation && adds > MOST_ADDS_AT_CREATION)
    throw new Refusal(
      `A new character has ${MOST_ADDS_AT_CREATION} adds in a skill at most. If your GM allows more, set it with /skill adds:.`,
    );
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
export function raiseAttribute(sheet: Sheet, attribute: Attribute): Growth {
  const value = sheet[attribute] + 1;
  if (value > HUMAN_LIMIT)
    throw new Refusal(
      `A human’s attributes stop at ${HUMAN_LIMIT}. For anyone else, set it with /character torg ${attribute}:.`,
    );
  const gain = { ...sheet, [attribute]: value };
  for (const skill of skillsOf(sheet).filter((one) => attributeOf(one) === attribute))
    Object.assign(gain, withSkill(gain, { ...skill, value: skill.value + 1 }, sheet.byAdds?.includes(skill.name)));
  return { gain, amount: PER_ATTRIBUTE_POINT * value };
}
