import { describeArmour } from '#commands/alternity/arithmetic';
import { signed } from '#commands/lib/phrases';
import { STAGES } from '#commands/sheets/common-words';
import { GAP, NOT_KEPT } from '#commands/sheets/figures';
import { type Reading, within } from '#commands/sheets/pieces';
import { type Found, LABEL, type Rule, spelt } from '#commands/sheets/scan';
import { amountOf, ratingsIn } from '#rules/alternity/amounts';
import { ARMOURS, UNARMED, WEAPONS } from '#rules/alternity/catalogue/gear';
import { blowOf, weaponCheckSpec } from '#rules/alternity/combat/attack';
import { type Armour, DAMAGE_TYPES, GRADES, IMPACTS, type Weapon } from '#rules/alternity/gear';
import { heldSkill, skillScore, withScore } from '#rules/alternity/held-skills';
import type { Sheet } from '#rules/alternity/sheet';
import { HIGHEST_SCORE, listedSkill, SKILL_SPELLINGS, sameSkill, standardOf } from '#rules/alternity/skills';
import { withWeapon } from '#rules/combat';
import { differs } from '#rules/differs';
import { sum } from '#rules/working';
import { given } from '#table';
import { clip, unmarked } from '#text/markup';
import { fold, NAME_LIMIT, named, sameWord } from '#text/names';
import { Refusal } from '#text/refusal';
import { buildWeapon, describeWeapon } from './gear.ts';

// How an Alternity sheet prints an attack row and armour.

const DIE = String.raw`\d{0,2}d\d{1,2}(?:\s?[+-]\s?\d{1,2})?`;
const AMOUNT = String.raw`(?:${DIE}|\d{1,3})`;
const DAMAGE = String.raw`(?<![\p{L}\d])${AMOUNT}[swmf]?\s?/\s?${AMOUNT}[swmf]?\s?/\s?${AMOUNT}[swmf](?!\p{L})`;
/** An accuracy with no label. In a table of attacks, its column comes straight after the score. */
const BARE_ACCURACY = String.raw`(?<=/\d{1,2} )[+-]?\d(?= (?:LI|HI|En|d\d|\d+/))`;
const DETAIL = String.raw`(?:LI|HI|En|mind(?![\s;]\p{L}))(?:\s?/\s?[OGA])?(?!\p{L})|(?:range:? )?\d{1,6}(?:/\d{1,6}/\d{1,6}(?: ?m\b)?| m\b)(?![\p{L}\d/])|(?<!;)(?:thrown|blast|personal)(?!\p{L})|${BARE_ACCURACY}|acc(?:uracy)?:? [+-]?\d|(?:Good|Amazing) firepower`;
const DETAILS = String.raw`(?:[\s;,·|(\[]{0,3}(?:${DETAIL})[)\]]?){0,7}`;
/** Matches an attack's score, damage and damage type. Books and character managers order them differently. */
const ATTACK = String.raw`(?: ?\(x ?\d+\)| x\d+)?\s?:?(?<before>(?:\s?[(\[]?\d{1,2}[)\]]?(?=[\s;]))?${DETAILS})[\s;,|(]{0,3}(?<damage>${DAMAGE})\)?(?<behind>${DETAILS})(?: · with (?<skill>[^;]{1,60}))?`;

const SKILLS_BY_NAME: [RegExp, string][] = [
  [/pistol|revolver/i, 'Pistol'],
  [/rifle|shotgun|carbine/i, 'Rifle'],
  [/smg|submachine/i, 'SMG'],
  [/musket|flintlock/i, 'Flintlock'],
  [/gun\b|blaster|laser/i, 'Pistol'],
  [/crossbow/i, 'Crossbow'],
  [/bow\b/i, 'Bow'],
  [/grenade/i, 'Throw'],
  [/sword|knife|dagger|blade|\baxe/i, 'Blade'],
  [/club|baton|mace|staff/i, 'Bludgeon'],
];

function reducedBy(damage: string, points: number): string {
  return damage
    .split('/')
    .map((formula) => {
      const { count, sides, plus } = amountOf(formula);
      const rest = plus - points;
      const dice = `${count > 1 ? count : ''}d${sides}${rest > 0 ? '+' : ''}${rest || ''}`;
      return `${sides ? dice : Math.max(0, rest)}${formula.at(-1)}`;
    })
    .join('/');
}

/** Three falling numbers (13/6/3) are a score. Three rising numbers (6/12/50) are ranges. */
function detailsIn({
  before = '',
  behind = '',
}: Found['parts']): { score?: number } & Partial<Parameters<typeof buildWeapon>[1]> {
  const text = `${before} ${behind}`;
  const triples = [...text.matchAll(/(\d+)\/(\d+)\/\d+/g)];
  const [, type, grade] = /\b(LI|HI|En|mind)\b(?:\s?\/\s?([OGA]))?/i.exec(text) ?? [];
  const score =
    triples.find(([, first, second]) => Number(first) > Number(second))?.[1] ??
    /^\s?[([]?(\d+)[)\]]?(?:\s|$)(?!m\b)/.exec(before)?.[1];
  const accuracy = /acc\w*:? ([+-]?\d)/i.exec(text)?.[1] ?? /\/\d+ ([+-]?\d)(?: |$)/.exec(before)?.[1];
  const firepower = grade ?? /(Good|Amazing) firepower/i.exec(text)?.[1];
  return given({
    score: score ? Number(score) : undefined,
    range:
      /thrown/i.exec(text)?.[0] ??
      triples.find(([, first, second]) => Number(first) < Number(second))?.[0] ??
      /(?<![\d/])(\d+) m\b/.exec(text)?.[1],
    type: DAMAGE_TYPES.find((one) => sameWord(one, type ?? '')),
    firepower: GRADES.find((one) => firepower && one.startsWith(firepower.toLowerCase())),
    accuracy: Number(accuracy) || undefined,
    blast: /blast/i.test(text) || undefined,
  });
}

function readAttack(before: Sheet, { name: found, written, parts }: Found): Reading<Sheet> {
  const { kind, damage, skill: printedSkill } = parts;
  const { score, ...details } = detailsIn(parts);
  if (/^(LI|HI|En)\b/.test(written)) throw new Refusal('its name was not found before its numbers');
  const isBareHands = standardOf(found).broad === 'Unarmed Attack';
  const printedName = named(WEAPONS, found) ? found : [kind, written].filter(Boolean).join(' ');
  const name = isBareHands ? UNARMED.name : clip(printedName, NAME_LIMIT);
  const known = named(before.weapons, name) ?? named(WEAPONS, name);
  const unarmedSpecialty = isBareHands && listedSkill(found) && !sameSkill(found, 'Unarmed') ? found : undefined;
  const guessed = listedSkill(found) ? written : SKILLS_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  const ownName = score === undefined ? undefined : name;
  const skill = printedSkill ?? unarmedSpecialty ?? known?.skill ?? guessed ?? ownName;
  // A book may omit details, so they are copied from the known weapon.
  // Text with a `printedSkill` comes from psibot's own card, which already has every detail.
  const base = known && !printedSkill ? [known] : [];
  const built = buildWeapon({ ...before, weapons: base }, { ...details, name, skill, damage });
  const strengthBonus = score === undefined ? 0 : sum(blowOf(before, built, 1).bonus ?? []);
  const weapon = { ...built, damage: reducedBy(built.damage, strengthBonus) };

  const held = heldSkill(before, weapon.skill);
  const isScored = score !== undefined && (!held || (isBareHands && held.broad && score !== skillScore(before, held)));
  const sheet = isScored
    ? withScore(before, held ? 'brawl' : weapon.skill, within(score, 1, HIGHEST_SCORE), undefined)
    : before;
  const rolled = weaponCheckSpec(sheet, weapon).score;
  const notes = [
    strengthBonus !== 0 && `its damage held ${signed(strengthBonus)} for Strength, which the bot adds itself`,
    score !== undefined && rolled !== score && `the skills give ${rolled}, and that was taken for its ${score}`,
  ];
  const isUsual = isBareHands && !differs({ ...weapon, skill: UNARMED.skill, firepower: undefined }, UNARMED);
  return {
    sheet: isUsual ? sheet : { ...sheet, weapons: withWeapon(sheet.weapons, weapon) },
    as: `${unmarked(describeWeapon(weapon)).replaceAll(' · ', ', ')}${score === undefined ? '' : ` ${rolled}`}`,
    sets: `weapon ${fold(name)}`,
    note: notes.filter(Boolean).join('; ') || undefined,
  };
}

const RATING = String.raw`(?:${DIE}|\d{1,2}|none)`;
const TYPED_RATING = String.raw`(?:${RATING}${GAP}[(\[]?(?:LI|HI|En)\b[)\]]?|(?:LI|HI|En):? ${RATING})`;
const RATINGS = String.raw`(?<ratings>${TYPED_RATING}(?:[\s,;/]{0,3}${TYPED_RATING}){0,2}|${RATING}\s?/\s?${RATING}\s?/\s?${RATING}(?![\p{L}\d]))`;
const ARMOUR = String.raw`\s?[:(]?${GAP}${RATINGS}\)?(?:, (?<toughness>Good|Amazing) toughness)?(?:, penalty \+(?<penalty>\d))?`;

/** Reads armour's ratings. A damage type that the text leaves out gets a rating of 0. */
export function ratingsFrom(text: string): string | undefined {
  const typed = [...text.matchAll(new RegExp(TYPED_RATING, 'giu'))].map(([one]) => one);
  if (typed.length === 0) return ratingsIn(text);
  const ratingOf = (type: string): string => {
    const entry = typed.find((one) => one.toLowerCase().includes(type.toLowerCase())) ?? '';
    return new RegExp(RATING, 'i').exec(entry)?.[0].replace(/none/i, '0') ?? '0';
  };
  return ratingsIn(IMPACTS.map(ratingOf).join('/'));
}

export function wearing(sheet: Sheet, armour: Armour): Reading<Sheet> {
  return { sheet: { ...sheet, armour }, as: `${armour.name ?? 'armour'} ${describeArmour(armour)}`, sets: 'armour' };
}

export function carrying(sheet: Sheet, weapon: Weapon): Reading<Sheet> {
  return {
    sheet: { ...sheet, weapons: withWeapon(sheet.weapons, named(sheet.weapons, weapon.name) ?? weapon) },
    as: `the weapon ${weapon.name}`,
  };
}

function readArmour(sheet: Sheet, { name, parts: { ratings: printed, toughness, penalty } }: Found): Reading<Sheet> {
  const listed = named(ARMOURS, name);
  const ratings = printed ? ratingsFrom(printed) : listed?.ratings;
  if (!ratings) throw new Refusal('its ratings are not dice that the bot can roll');
  const own = given({
    toughness: GRADES.find((grade) => sameWord(grade, toughness ?? '')),
    penalty: penalty ? Number(penalty) : undefined,
  });
  return wearing(sheet, {
    name: /^armou?r$/i.test(name) ? undefined : clip(name, NAME_LIMIT),
    ...listed,
    ratings,
    ...own,
  });
}

/** A book's index writes `9mm charge pistol` as `Pistol, 9mm charge`, so both orders match. */
const WEAPON_NAMES = WEAPONS.flatMap(({ name }) =>
  [name, name.replace(/^(.+) (\S+)$/, '$2 $1')].map((spelling) => [spelling, name] as const),
);
const COMBAT_SKILLS = SKILL_SPELLINGS.filter(([, name]) => /Weapons|Unarmed/.test(standardOf(name).broad ?? ''));

export const GEAR_RULES: Rule<Sheet>[] = [
  { names: WEAPON_NAMES, pattern: ATTACK, read: readAttack },
  {
    names: COMBAT_SKILLS,
    pattern: String.raw`(?:, (?<kind>[\p{L}\d.]{1,20}(?: \p{L}{1,20}){0,2}))?${ATTACK}`,
    read: readAttack,
  },
  { pattern: LABEL + ATTACK, read: readAttack },
  {
    names: WEAPON_NAMES.filter(([, name]) => name !== UNARMED.name),
    pattern: String.raw`(?: ?(?<count>\((?:x ?\d+|\d+ (?:rounds|shots))\)))?`,
    read: (sheet: Sheet, { name, parts: { count } }: Found) => ({
      ...carrying(sheet, named(WEAPONS, name) ?? UNARMED),
      note: count && `${count} ${NOT_KEPT}`,
    }),
  },
  { names: spelt(...ARMOURS.map(({ name }) => name)), pattern: `(?:${ARMOUR})?`, read: readArmour },
  { names: spelt('armour', 'natural armour'), pattern: ARMOUR, read: readArmour },
  // Unlisted armour must show a die or a damage type. Three plain numbers would be a skill's score.
  {
    pattern: String.raw`${LABEL}(?=\s?[:(]?${GAP}(?:\d?d\d|${TYPED_RATING}|\d+/(?:\d+/)?\d?d\d))${ARMOUR}`,
    read: readArmour,
  },
].map((rule) => ({ ...rule, stage: STAGES.gear }));
