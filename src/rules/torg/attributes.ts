import { capital, fold } from '#text/names';

export const ATTRIBUTES = ['dexterity', 'strength', 'toughness', 'perception', 'mind', 'charisma', 'spirit'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

/** The book's skills, mostly unconfirmed. A star forbids unskilled use. */
const BOOK: Record<Attribute, string> = {
  dexterity: `acrobatics, beast riding, dodge, energy weapons, fire combat, flight, heavy weapons, lock picking, long jumping,
    maneuver, melee weapons, missile weapons, prestidigitation, running, stealth, swimming, unarmed combat`,
  strength: 'climbing, lifting',
  toughness: '',
  perception: `air vehicles, alteration magic*, divination magic*, evidence analysis, find, first aid, land vehicles, language,
    manipulation*, scholar, space vehicles*, tracking, trick, water vehicles`,
  mind: 'apportation magic*, artist, conjuration magic*, medicine, resistance*, science*, survival, test of wills, willpower',
  charisma: 'charm, persuasion, taunt',
  spirit: 'faith*, focus*, intimidation, reality',
};

interface Standard {
  name: string;
  attribute: Attribute;
  skilledOnly: boolean;
}

export const STANDARD_SKILLS: readonly Standard[] = ATTRIBUTES.flatMap((attribute) =>
  BOOK[attribute]
    .split(/,\s+/)
    .filter(Boolean)
    .map((entry) => ({ name: entry.replace('*', ''), attribute, skilledOnly: entry.endsWith('*') })),
);

/** These have fields of their own on the sheet. */
export const MENTAL_SKILLS = ['manipulation', 'resistance', 'willpower'] as const;

export function spellingsOf(skill: string): string[] {
  const short = [skill.replace(/ magic$/, ''), skill.replace(/s$/, ''), skill.replace(/^(melee|unarmed) .*/, '$1')];
  const others = {
    maneuver: 'manoeuvre',
    intimidation: 'intimidate',
    manipulation: 'psionic manipulation',
    resistance: 'psionic resistance',
  };
  return [
    ...new Set([skill, ...short, ...Object.entries(others).flatMap(([name, other]) => (name === skill ? other : []))]),
  ];
}

const SKILL_SPELLINGS = new Map(
  STANDARD_SKILLS.flatMap(({ name }) => spellingsOf(name).map((one) => [fold(one), name])),
);

/** The name that the rules know it by, where they do. */
export function standardName(typed: string): string {
  return SKILL_SPELLINGS.get(fold(typed.replace(/[-_]/g, ' '))) ?? typed;
}

/** `scholar (history)` is a field of scholar. */
export function standardSkill(skill: string): Standard | undefined {
  const name = standardName(skill.replace(/\s*[(:].*/, ''));
  return STANDARD_SKILLS.find((one) => one.name === name);
}

export function standardAttribute(skill: string): Attribute | undefined {
  return standardSkill(skill)?.attribute;
}

export const INTERACTIONS = ['taunt', 'trick', 'intimidation', 'test of wills', 'maneuver'] as const;
export type Interaction = (typeof INTERACTIONS)[number];

/** `DEX` and `Dexterity` are one, and Toughness is `TOU`. */
export function attributeNamed(name: string): Attribute | undefined {
  const typed = fold(name);
  return ATTRIBUTES.find((attribute) => attribute === typed || attribute.slice(0, 3) === typed);
}

export function attributeName(attribute: Attribute): string {
  return capital(attribute);
}
