import { capital, fold } from '../../text/names.ts';

export const ATTRIBUTES = ['dexterity', 'strength', 'toughness', 'perception', 'mind', 'charisma', 'spirit'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

/** The skills that the rules name, by attribute. Those of energy weapons, missile weapons and unarmed combat are unconfirmed. */
export const STANDARD_SKILLS: Record<string, Attribute> = {
  'fire combat': 'dexterity',
  'heavy weapons': 'dexterity',
  'energy weapons': 'dexterity',
  'missile weapons': 'dexterity',
  'melee weapons': 'dexterity',
  'unarmed combat': 'dexterity',
  dodge: 'dexterity',
  maneuver: 'dexterity',
  trick: 'perception',
  'test of wills': 'mind',
  taunt: 'charisma',
  intimidation: 'spirit',
  reality: 'spirit',
  manipulation: 'perception',
  resistance: 'mind',
  willpower: 'mind',
};

/** These have fields of their own on the sheet. */
export const MENTAL_SKILLS = ['manipulation', 'resistance', 'willpower'] as const;

const SKILL_SPELLINGS = new Map(
  Object.keys(STANDARD_SKILLS).flatMap((skill) =>
    [skill, skill.replace(/s$/, ''), skill.replace(/^(melee|unarmed) .*/, '$1')].map((one) => [fold(one), skill]),
  ),
);

/** The name that the rules know it by, where they do. */
export function standardName(typed: string): string {
  const name = typed
    .replace(/^psionic\s+/i, '')
    .replace(/[-_]/g, ' ')
    .replace(/^manoeuvre$/i, 'maneuver');
  return SKILL_SPELLINGS.get(fold(name)) ?? typed;
}

export function standardAttribute(skill: string): Attribute | undefined {
  return Object.entries(STANDARD_SKILLS).find(([name]) => name === skill)?.[1];
}

/** `DEX` and `Dexterity` are one, and Toughness is `TOU`. */
export function attributeNamed(name: string): Attribute | undefined {
  const typed = fold(name);
  return ATTRIBUTES.find((attribute) => attribute === typed || attribute.slice(0, 3) === typed);
}

export function attributeName(attribute: Attribute): string {
  return capital(attribute);
}
