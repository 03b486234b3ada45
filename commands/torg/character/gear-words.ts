import { STAGES } from '#commands/sheets/common-words';
import { GAP } from '#commands/sheets/figures';
import { type Reading, within } from '#commands/sheets/pieces';
import { type Found, LABEL, type Rule, spelt } from '#commands/sheets/scan';
import { withWeapon } from '#rules/combat';
import { HIGHEST_VALUE } from '#rules/torg/power';
import type { Sheet } from '#rules/torg/sheet';
import { WEAPONS } from '#rules/torg/weapons';
import { clip, unmarked } from '#text/markup';
import { fold, NAME_LIMIT, named } from '#text/names';
import { buildWeapon, describeWeapon } from './gear.ts';

// Reads weapons and armour in the form that the Torg books print.

const SKILLS_BY_NAME: [RegExp, string][] = [
  [/laser|blaster|plasma|\bray\b/i, 'energy weapons'],
  [/bow\b|sling|throw|javelin|shuriken/i, 'missile weapons'],
  [/rocket|launcher|cannon|mortar|bazooka|grenade/i, 'heavy weapons'],
  [/claw|teeth|bite|talon|fang|fist|unarmed|horn|tail/i, 'unarmed combat'],
  [/sword|knife|dagger|\baxe|club|spear|sab(re|er)|mace|staff/i, 'melee weapons'],
  [/pistol|rifle|gun|revolver|carbine|smg|musket/i, 'fire combat'],
];
const ARMS = SKILLS_BY_NAME.map(([{ source }]) => source).join('|');

/** The punctuation and space between an item's name and its numbers. */
const THEN = String.raw`\s?[,:(\[]?${GAP}`;
const MUSCLE = String.raw`(?:(?:STR(?:ength)?${GAP})?\+\s?\d{1,3}|STR(?=\s?/))(?:\s?(?:/|\(|, at most |, max\.? ?)\d{1,3})?`;
const NOT_KEPT = String.raw`(?<rest>(?:[,;]?${GAP}(?:ammo|range|tech|rate of fire|price)\s?:?${GAP}\d(?:[\dk/+-]|,(?=\d{3})){0,40}){0,5})[)\]]?`;
const VALUE = String.raw`\d{1,3}(?![\d\p{L}]| rounds| shots)`;
const WITH = '(?: · with (?<skill>[^;]{1,60}))?';

function readWeapon(
  sheet: Sheet,
  { name: written, parts: { damage, ammunition, rest = ammunition, skill: given } }: Found,
): Reading<Sheet> {
  const name = clip(written, NAME_LIMIT);
  const value = damage
    ?.replace(/[\s;]/g, '')
    .replace(/^STR\//i, 'STR+0/')
    .replace(/,(atmost|max\.?)/, '/');
  const isMuscle = value?.includes('+');
  const fitsName = ([pattern, skill]: [RegExp, string]): boolean =>
    pattern.test(name) && !(isMuscle && skill === 'fire combat');
  const isKnown = named([...sheet.weapons, ...WEAPONS], name) !== undefined;
  const guessedSkill = isKnown ? undefined : SKILLS_BY_NAME.find(fitsName)?.[1];
  const weapon = buildWeapon(sheet, { name, damage: value, skill: given ?? guessedSkill });
  return {
    sheet: { ...sheet, weapons: withWeapon(sheet.weapons, weapon) },
    as: unmarked(describeWeapon(weapon)).replace(' · ', ', '),
    sets: `weapon ${fold(name)}`,
    note: rest ? `${rest.replace(/^[,;\s]+/, '').replaceAll(';', ' ')} is not kept` : undefined,
  };
}

function readArmour(sheet: Sheet, { parts: { adds, most } }: Found): Reading<Sheet> {
  const armour = within(Number(adds), 0, HIGHEST_VALUE);
  const armourMax = most ? within(Number(most), 1, HIGHEST_VALUE) : undefined;
  return {
    sheet: { ...sheet, armour, armourMax },
    as: `armour +${armour}${armourMax ? `, to ${armourMax} at most` : ''}`,
    sets: 'armour',
  };
}

const ADDS = String.raw`\s?(?<adds>\d{1,3})(?:\s?/\s?(?<most>\d{1,3}))?(?!\d)[)\]]?`;
const ARMOUR = String.raw`armou?r(?:${GAP}(?:value|adds))?\s?[:(]?${GAP}(?:TOU(?:ghness)?${GAP})?`;

export const GEAR_RULES: Rule<Sheet>[] = [
  ...[
    {
      pattern: String.raw`(?:\d{1,2} )?${LABEL}${THEN}(?:damage|dam\.?|dmg)(?:${GAP}value)?\s?:?${GAP}(?<damage>${MUSCLE}|\d{1,3}(?!\d))${NOT_KEPT}${WITH}`,
    },
    { pattern: `${LABEL}${THEN}(?=STR)(?<damage>${MUSCLE})${NOT_KEPT}` },
    {
      pattern: String.raw`(?=[.\d]{0,4}[^,;:\d]{0,50}(?:${ARMS}))${LABEL}\s?[:(]?\s?(?<damage>${MUSCLE}|${VALUE})${NOT_KEPT}`,
      kind: 'guess' as const,
    },
    {
      names: spelt(...WEAPONS.map(({ name }) => name)),
      pattern: String.raw`(?:\s?[:(]?\s?(?<damage>${MUSCLE}|${VALUE})${NOT_KEPT}| ?(?<ammunition>\(\d{1,3} (?:rounds|shots)\)))?`,
    },
  ].map((rule) => ({
    ...rule,
    stage: STAGES.gear,
    read: (sheet: Sheet, found: Found) => ({ ...readWeapon(sheet, found), guess: 'kind' in rule }),
  })),
  ...[
    String.raw`(?:${LABEL}${THEN})?${ARMOUR}\+${ADDS}`,
    String.raw`${LABEL}${THEN}TOU(?:ghness)?${GAP}\+${ADDS}`,
    `${ARMOUR}${ADDS}`,
  ].map((pattern) => ({ pattern, stage: STAGES.gear, read: readArmour })),
];
