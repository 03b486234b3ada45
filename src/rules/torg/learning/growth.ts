// Adds and attributes that are bought in play. Most of these prices are unconfirmed.

import { named } from '../../../text/names.ts';
import { Refusal } from '../../../text/refusal.ts';
import type { Attribute } from '../attributes.ts';
import { attributeOf, skillsOf, withSkill } from '../character/skills.ts';
import { HIGHEST_VALUE } from '../power.ts';
import type { Sheet, Skill } from '../sheet.ts';

interface Growth {
  gain: Partial<Sheet>;
  /** In Possibilities. */
  amount: number;
}

const FIRST_ADD = { taught: 2, untaught: 5 };
const PER_ATTRIBUTE_POINT = 3;
const HUMAN_LIMIT = 13;

export function addToSkill(
  sheet: Sheet,
  { name, attribute: given }: Pick<Skill, 'name' | 'attribute'>,
  { teacher, foreign }: { teacher?: boolean; foreign?: boolean },
): Growth {
  const old = named(skillsOf(sheet), name);
  const attribute = given ?? attributeOf(old ?? { name });
  if (!attribute) throw new Refusal(`The price of ${name} goes by its adds. Say what it rests on with attribute:.`);
  const value = Math.max(old?.value ?? 0, sheet[attribute]) + 1;
  if (value > HIGHEST_VALUE) throw new Refusal(`${name} is at ${HIGHEST_VALUE}, the highest. Pick another skill.`);
  const adds = value - sheet[attribute];
  const alien = sheet.origin === 'reality' && (name === 'manipulation' || name === 'resistance');
  const amount =
    adds > 1 || old ? adds * (alien ? 2 : 1) : FIRST_ADD[teacher ? 'taught' : 'untaught'] * (foreign ? 2 : 1);
  return { gain: withSkill(sheet, { name, value, attribute: given }), amount };
}

/** Its skills rise with it. */
export function raiseAttribute(sheet: Sheet, attribute: Attribute): Growth {
  const value = sheet[attribute] + 1;
  if (value > HUMAN_LIMIT)
    throw new Refusal(
      `A human’s attributes stop at ${HUMAN_LIMIT}. For anyone else, set it with /character torg ${attribute}:.`,
    );
  const gain = { ...sheet, [attribute]: value };
  for (const skill of skillsOf(sheet).filter((one) => attributeOf(one) === attribute))
    Object.assign(gain, withSkill(gain, { ...skill, value: skill.value + 1 }));
  return { gain, amount: PER_ATTRIBUTE_POINT * value };
}
