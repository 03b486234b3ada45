import { buildWeapon, describeWeapon } from '#commands/alternity/character/gear';
import { describeArmour } from '#commands/alternity/narration';
import { signed } from '#commands/lib/phrases';
import type { CellKinds } from '#commands/sheets/cells';
import { type Cell, type Reading, type Row, type Rule, refuse, type Take, within } from '#commands/sheets/pieces';
import { amountOf, ratingsIn } from '#rules/alternity/amounts';
import { ARMOURS, UNARMED, WEAPONS } from '#rules/alternity/catalogue/gear';
import { SCATTER } from '#rules/alternity/character/hit';
import { blowOf, weaponCheckSpec, wielded } from '#rules/alternity/combat/weapons';
import { type Edition, weaponInEdition } from '#rules/alternity/edition';
import { DAMAGE_TYPES, GRADES, type Grade, IMPACTS } from '#rules/alternity/gear';
import { heldSkill, skillScore, withScore } from '#rules/alternity/held-skills';
import { armourLayers } from '#rules/alternity/resistance';
import type { Sheet } from '#rules/alternity/sheet';
import { HIGHEST_SCORE, listedSkill, SKILL_SPELLINGS, sameSkill, standardOf } from '#rules/alternity/skills';
import { withWeapon } from '#rules/combat';
import { differs } from '#rules/differs';
import { sum } from '#rules/working';
import { given } from '#table';
import { clip, fold, NAME_LIMIT, named, sameWord, unmarked } from '#text';

// How an Alternity sheet prints an attack and armour.

const DIE = String.raw`\d{0,2}d\d{1,2}(?: ?[+-] ?\d{1,2})?`;
const AMOUNT = String.raw`(?:${DIE}|\d{1,3}|none)`;
const TYPED = String.raw`(?:${AMOUNT}[ ;]?[(\[]?(?:LI|HI|En)\b[)\]]?|(?:LI|HI|En):? ${AMOUNT}(?![+\p{L}]))`;
const SEVERAL_TYPED = `${TYPED}(?:[ ,;/]{0,3}${TYPED}){1,2}`;
/** Ratings must show a die or a damage type. Three plain numbers would be a skill's score. */
const SHOWS_A_DIE = String.raw`(?=(?:[a-z]{2}:? |(?:\w+ ?/ ?){0,2})\d?d\d)`;

export const GEAR_CELLS: CellKinds = {
  damage: new RegExp(`(?:damage:? )?(?:${AMOUNT}[swmf]? ?/ ?){2}${AMOUNT}[swmf]`, 'i'),
  ratings: new RegExp(`${SEVERAL_TYPED}|${SHOWS_A_DIE}(?:${TYPED}|(?:${AMOUNT} ?/ ?){2}${AMOUNT})`, 'i'),
  die: new RegExp(`[+-]?${DIE}(?![+/-])`, 'i'),
  otherDice: /\d?d\d[\w+/-]{1,30}/,
  type: /(?:LI|HI|E[Nn])(?: ?\/ ?[OGA])?|(?:li|hi|en)\/[oga]/,
  range: /range:? \d{1,6}(?:\/\d{1,6}\/\d{1,6})?(?: ?m)?|\d{1,6}(?:\/\d{1,6}\/\d{1,6})? ?m/i,
  accuracy: /acc(?:uracy)?:? [+-]?\d/i,
  unkeptScatter: new RegExp(`${SCATTER.short}, ${SCATTER.long}`),
  penalty: /penalty \+\d/,
  detail:
    /mind|[Tt]hrown|[Bb]last|[Aa]utomatic|[Pp]ersonal|(?:Good|Amazing) (?:firepower|toughness)|[OGA](?![.'])|x ?\d{1,2}/,
};

const SKILLS_BY_NAME: [RegExp, string][] = [
  [/rifle|shotgun|carbine/i, 'Rifle'],
  [/smg|submachine/i, 'SMG'],
  [/musket|flintlock/i, 'Flintlock'],
  [/pistol|revolver|gun\b|blaster|laser/i, 'Pistol'],
  [/crossbow/i, 'Crossbow'],
  [/bow\b/i, 'Bow'],
  [/grenade/i, 'Throw'],
  [/sword|knife|dagger|blade|axe\b/i, 'Blade'],
  [/club|baton|mace|staff/i, 'Bludgeon'],
];
const ARMOUR_WORDS = /\b(armou?r|jacket|vest|mail|plate|\w*suit)\b/i;
const NO_DAMAGE = 'no listed weapon, and no damage for each degree';
const BASE_DICE = ['-d20', '-d12', '-d8', '-d6', '-d4', '+d0', '+d4', '+d6', '+d8', '+d12', '+d20'];

function skillByName({ name }: Pick<Row, 'name'>): string | undefined {
  return SKILLS_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
}

function reducedBy(points: number, formula: string): string {
  const { count, sides, plus } = amountOf(formula);
  const rest = plus - points;
  const dice = `${count > 1 ? count : ''}d${sides}${rest > 0 ? '+' : ''}${rest || ''}`;
  return `${sides ? dice : Math.max(0, rest)}${formula.at(-1)}`;
}

/** A firepower or a toughness is given in words, as a letter of its own, or as the letter in `HI/G`. */
function gradeIn({ cells }: Row): Grade | undefined {
  const words = cells.flatMap(({ kind, words }) => (/detail|type/.test(kind) ? words.split(' ') : []));
  return GRADES.slice(1).find((grade) => words.includes(grade) || words.includes(grade.charAt(0)));
}

/** Three falling numbers (13/6/3) are a score, and three rising numbers (6/12/50) are ranges. */
function detailsIn(row: Row, take: Take): { score?: number } & Partial<Parameters<typeof buildWeapon>[1]> {
  const has = (word: string): boolean => row.cells.some(({ kind, words }) => kind === 'detail' && words === word);
  const lone = (head: string, place: number): Cell | undefined =>
    take((cell) => cell.numbers.length === 1 && (cell.words ? cell.words === head : cell === row.cells[place]));
  const score =
    take(({ numbers: [first = 0, second] }) => first > Number(second)) ?? lone('score', row.cells[0]?.signed ? -1 : 0);
  const range = (take('range') ?? take(({ numbers }) => numbers.length === 3))?.text.replace(/^range:? /i, '');
  const accuracy = take('accuracy') ?? lone('accuracy', score ? row.cells.indexOf(score) + 1 : 0);
  const type = take('type')?.text.slice(0, 2) ?? (has('mind') ? 'mind' : '');
  return given({
    score: score?.numbers[0],
    range: has('thrown') ? 'thrown' : range,
    type: DAMAGE_TYPES.find((one) => sameWord(one, type)),
    firepower: gradeIn(row),
    accuracy: accuracy && within(Number(accuracy.text.replace(/^[a-z: ]+/i, '')), -9, 9),
    blast: has('blast') || undefined,
    automatic: has('automatic') || undefined,
    damage: take('damage')?.text.replace(/^damage:? /i, ''),
    skill: take('skill')?.text.slice('with '.length),
  });
}

function attackIn(before: Sheet, row: Row, take: Take, edition: Edition): Reading<Sheet> {
  const { score, ...details } = detailsIn(row, take);
  const isBareHands = standardOf(row.name).broad === 'Unarmed Attack';
  const name = isBareHands ? UNARMED.name : clip(named(WEAPONS, row.name) ? row.name : row.written, NAME_LIMIT);
  const known = named([...before.weapons, ...WEAPONS], name);
  const specialty = isBareHands && listedSkill(row.name) && !sameSkill(row.name, 'Unarmed') ? row.name : undefined;
  const guessed = listedSkill(row.name) ? row.written : skillByName(row);
  const skill = specialty ?? known?.skill ?? guessed ?? (score === undefined ? undefined : name);
  // A book may omit details, so they are copied from the known weapon. A card prints the skill, and omits nothing.
  const weapons = known && !details.skill ? [known] : [];
  const built = buildWeapon({ ...before, weapons }, { name, skill, ...details });
  const bonus = score === undefined ? 0 : sum(blowOf(before, built, 1, edition).bonus ?? []);
  const held = heldSkill(before, built.skill, edition);
  const isScored = score !== undefined && (!held || (isBareHands && held.broad && score !== skillScore(before, held)));
  const sheet = isScored
    ? withScore(before, held ? 'brawl' : built.skill, within(score, 1, HIGHEST_SCORE), undefined)
    : before;
  const rolled = weaponCheckSpec(sheet, built, edition);
  // A base die holds the weapon's accuracy, and the step that a broad skill costs.
  const baseDie = BASE_DICE.indexOf(take('die')?.text ?? '');
  const accuracy = baseDie < 0 ? built.accuracy : baseDie - BASE_DICE.indexOf('+d0') - sum(rolled.steps) || undefined;
  // A card prints the edition's ranges, which the sheet must not take as its own.
  const range = known && !differs(built.range, weaponInEdition(known, edition).range) ? known.range : built.range;
  const weapon = { ...built, range, accuracy, damage: built.damage.replace(/[^/]+/g, (one) => reducedBy(bonus, one)) };
  const usual = [UNARMED, { ...wielded(sheet, UNARMED, edition), source: undefined }];
  const isUsual = isBareHands && usual.some((one) => !differs({ ...weapon, skill: UNARMED.skill }, one));
  return {
    sheet: isUsual ? sheet : { ...sheet, weapons: withWeapon(sheet.weapons, weapon) },
    as: `${unmarked(describeWeapon(weaponInEdition(weapon, edition))).replaceAll(' · ', ', ')}${score === undefined ? '' : ` ${rolled.score}`}`,
    sets: `weapon ${fold(name)}`,
    notes: [
      bonus && `Strength’s ${signed(bonus)} is left out of the damage on the sheet, and added at each hit`,
      score !== undefined && rolled.score !== score && `the skills give ${rolled.score}, and that was taken`,
      !details.type && !known && `no damage type was found, so ${weapon.type} was taken`,
    ],
  };
}

function isRating(cell?: Cell): unknown {
  return cell && !cell.signed && (cell.kind === 'die' || cell.numbers.length === 1);
}

/** The three ratings may be one cell, with or without their types, or a cell each. A type that is left out is 0. */
function armourIn(sheet: Sheet, row: Row, take: Take, edition: Edition): Reading<Sheet> {
  const listed = named(ARMOURS, row.name);
  const cell = take('ratings') ?? take(({ numbers }) => numbers.length === 3);
  const text = cell?.text ?? IMPACTS.flatMap(() => take(isRating)?.text ?? []).join('/');
  const typed = text.match(new RegExp(TYPED, 'giu'));
  const ratingOf = (type: string): string =>
    typed?.find((one) => new RegExp(type, 'i').test(one))?.match(new RegExp(AMOUNT, 'i'))?.[0] ?? '0';
  const printed = (typed ? IMPACTS.map(ratingOf).join('/') : text).replace(/none/gi, '0');
  const ratings = (text ? ratingsIn(printed) : listed?.ratings) ?? refuse('it has no ratings such as d4/d4/d6');
  const own = armourLayers({ ...sheet, armour: undefined }, edition).find((layer) => layer.ratings === ratings);
  if (own) return { sheet, as: `${own.name} ${ratings}` };
  const penalty = Number(take(({ words }) => words === 'penalty')?.text.match(/\d/)?.[0]) || undefined;
  const name = row.name === 'armour' ? undefined : clip(row.name, NAME_LIMIT);
  const armour = { name, ...listed, ratings, ...given({ toughness: gradeIn(row), penalty }) };
  return { sheet: { ...sheet, armour }, as: `${armour.name ?? 'armour'} ${describeArmour(armour)}`, sets: 'armour' };
}

function readListedWeapon(sheet: Sheet, { name }: Row): Reading<Sheet> {
  const weapon = named([...sheet.weapons, ...WEAPONS], name) ?? UNARMED;
  return { sheet: { ...sheet, weapons: withWeapon(sheet.weapons, weapon) }, as: `the weapon ${weapon.name}` };
}

/** Shotgun is a skill too, if a rank or a score follows it. */
function isNoSkill({ name, cells }: Row): boolean {
  return !listedSkill(name) || (name !== UNARMED.name && !cells[0]?.numbers[0]);
}

function startsWithRating({ cells: [first] }: Row): boolean {
  return /ratings|die/.test(first?.kind ?? '') || (first?.numbers[0] !== undefined && first.bracket !== '[');
}

function hasRatings({ cells, section }: Row): boolean {
  const isInColumns = [0, 1, 2].every((index) => isRating(cells[index]));
  return cells.some(({ kind }) => kind === 'ratings' || (isInColumns && (kind === 'die' || section === 'gear armour')));
}

/** A book's index writes `9mm charge pistol` as `Pistol, 9mm charge`, so both orders match. */
const WEAPON_NAMES = WEAPONS.flatMap(({ name }) =>
  [name, `${name}s`, name.replace(/^(.+) (\S+)$/, '$2 $1')].map((spelling) => [spelling, name] as const),
);
const COMBAT_SKILLS = SKILL_SPELLINGS.filter(([, name]) => /Weapons|Unarmed/.test(standardOf(name).broad ?? ''));

export function gearRules(edition: Edition): Rule<Sheet>[] {
  const readAttack = (sheet: Sheet, row: Row, take: Take): Reading<Sheet> => attackIn(sheet, row, take, edition);
  const readArmour = (sheet: Sheet, row: Row, take: Take): Reading<Sheet> => armourIn(sheet, row, take, edition);
  const rules: Rule<Sheet>[] = [
    { names: [...WEAPON_NAMES, ...COMBAT_SKILLS], needs: 'damage', read: readAttack },
    { needs: 'damage', read: readAttack },
    { names: WEAPON_NAMES, fits: isNoSkill, read: readListedWeapon },
    { names: ARMOURS.map(({ name }) => `${name}=${name} armor`).join(', '), read: readArmour },
    { names: 'armour=natural armour', fits: startsWithRating, read: readArmour },
    { fits: hasRatings, read: readArmour },
    { kind: 'guess', in: /gear/, fits: skillByName, read: () => refuse(NO_DAMAGE) },
    { kind: 'guess', in: /gear/, fits: ({ name }) => ARMOUR_WORDS.test(name), read: readArmour },
  ];
  return rules.map((rule) => ({ ...rule, stage: 'gear' }));
}
