import { fold } from '#text';

export const ATTRIBUTES = ['dexterity', 'strength', 'toughness', 'perception', 'mind', 'charisma', 'spirit'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

/** Torg's skills, mostly not checked against the rulebook. A skill marked * cannot be used unskilled. */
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

type StandardSkill = { name: string; attribute: Attribute; skilledOnly: boolean };

export const STANDARD_SKILLS: readonly StandardSkill[] = ATTRIBUTES.flatMap((attribute) =>
  BOOK[attribute]
    .split(/,\s+/)
    .filter(Boolean)
    .map((entry) => ({ name: entry.replace('*', ''), attribute, skilledOnly: entry.endsWith('*') })),
);

/** Each of these skills has a field of its own on the sheet, and is not in the `skills` list. */
export const MENTAL_SKILLS = ['manipulation', 'resistance', 'willpower'] as const;

const OTHER_SPELLINGS = new Map([
  ['maneuver', 'manoeuvre'],
  ['intimidation', 'intimidate'],
  ['manipulation', 'psionic manipulation'],
  ['resistance', 'psionic resistance'],
]);

export const SKILL_SPELLINGS = STANDARD_SKILLS.flatMap(({ name }) => {
  const shortened = [name.replace(/ magic$/, ''), name.replace(/s$/, ''), name.replace(/^(melee|unarmed) .*/, '$1')];
  const spellings = new Set([name, ...shortened, OTHER_SPELLINGS.get(name) ?? name]);
  return [...spellings].map((spelling) => [spelling, name] as const);
});
const NAMES_BY_SPELLING = new Map(SKILL_SPELLINGS.map(([spelling, name]) => [fold(spelling), name]));

/** Returns the rulebook's spelling of a skill. An unknown name is returned unchanged. */
export function standardName(typed: string): string {
  return NAMES_BY_SPELLING.get(fold(typed.replace(/[-_]/g, ' '))) ?? typed;
}

/** Ignores a field of study, so `scholar (history)` finds the skill `scholar`. */
export function standardSkill(skill: string): StandardSkill | undefined {
  const name = standardName(skill.replace(/\s*[(:].*/, ''));
  return STANDARD_SKILLS.find((one) => one.name === name);
}

export const INTERACTIONS = ['taunt', 'trick', 'intimidation', 'test of wills', 'maneuver'] as const;
export type Interaction = (typeof INTERACTIONS)[number];

/** Accepts an attribute's full name or its first three letters, such as `DEX` or `TOU`. */
export function attributeNamed(name: string): Attribute | undefined {
  const typed = fold(name);
  return ATTRIBUTES.find((attribute) => attribute === typed || attribute.slice(0, 3) === typed);
}
