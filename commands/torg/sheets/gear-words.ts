import type { CellKinds } from '#commands/sheets/cells';
import { type Read, type Row, type Rule, refuse, within } from '#commands/sheets/pieces';
import { buildWeapon, describeWeapon } from '#commands/torg/character/gear';
import { withWeapon } from '#rules/combat';
import { ownSkill } from '#rules/torg/character/skills';
import { HIGHEST_VALUE } from '#rules/torg/power';
import type { Sheet } from '#rules/torg/sheet';
import { WEAPONS } from '#rules/torg/weapons';
import { clip, fold, NAME_LIMIT, named, unmarked } from '#text';

// Reads weapons and armour in the forms that Torg sheets have.

const SKILLS_BY_NAME: [RegExp, string][] = [
  [/laser|blaster|plasma|\bray\b/i, 'energy weapons'],
  [/bow\b|sling|throw|javelin|shuriken/i, 'missile weapons'],
  [/rocket|launcher|cannon|mortar|bazooka|grenade/i, 'heavy weapons'],
  [/claw|teeth|bite|talon|fang|fist|unarmed|horn|\btail/i, 'unarmed combat'],
  [/sword|knife|dagger|axe\b|club|spear|sab(re|er)|mace|staff/i, 'melee weapons'],
  [/pistol|rifle|gun|revolver|carbine|smg|musket/i, 'fire combat'],
];
const ARMOUR_WORDS = /\b(armou?r|jacket|vest|mail|plate|kevlar|leathers?|hide|scales|shield)\b/i;
const ADDS = String.raw`[ ;]?\+ ?\d{1,3}(?: ?(?:/|, at most |,? ?max\.? ?)\d{1,3}| ?\((?:max\.? ?)?\d{1,3}\))?`;
const MUSCLE = String.raw`STR(?:ength)?(?:${ADDS}| ?/\d{1,3})`;

export const GEAR_CELLS: CellKinds = {
  // A Tech rating is a weapon's if it follows the weapon's other figures. Otherwise it is the character's axiom.
  unkept: /(?:range|rate of fire|price|(?<=(?:value|ammo|range)[^;]{1,24})tech):?[ ;]?\d(?:[\dk/+-]|[,.](?=\d)){0,40}/i,
  damage: new RegExp(`(?:damage|dam\\.?|dmg)(?:[ ;]value)?:?[ ;]?(?:${MUSCLE}|${ADDS}|\\d{1,3})|${MUSCLE}`, 'i'),
  armour: new RegExp(`(?:armou?r[ ;](?:value|adds):?(?:[ ;]TOU)?|^armou?r|(?:armou?r:? )?TOU(?:ghness)?)${ADDS}`, 'i'),
  range: /\d{1,3}-\d{1,4}k?(?:\/[\d.]{1,5}k?){0,3}/,
};

function isArm({ name }: Row): boolean {
  return SKILLS_BY_NAME.some(([pattern]) => pattern.test(name));
}

const readWeapon: Read<Sheet> = (sheet, row, take) => {
  const labelled = take('damage') ?? take(({ words }) => words === 'damage');
  // Before a labelled damage value, a number is part of the name, as in `Glock 17`.
  const model = labelled && !row.columns[0] && take((cell) => cell === row.cells[0] && cell.kind === 'number');
  const name = clip(model ? `${row.name} ${model.text}` : row.name, NAME_LIMIT);
  const cell = labelled ?? take(({ kind, words }) => kind === 'number' && !words);
  const printed = cell?.text.replace(/^d\D*?(?=STR|[+\d])| /gi, '');
  const damage = printed?.replace(/^STR\w*\//i, 'STR+0/').replace(/[,(]?(atmost|max\.?)/, '/');
  take('range');
  const isKnown = named([...sheet.weapons, ...WEAPONS], name) !== undefined;
  const hasAdds = damage?.includes('+');
  const likely = SKILLS_BY_NAME.find(([pattern, skill]) => pattern.test(name) && !(hasAdds && skill === 'fire combat'));
  const skill = take('skill')?.text.slice('with '.length) ?? (isKnown ? undefined : likely?.[1]);
  const weapon = buildWeapon(sheet, { name, damage, skill });
  const as = unmarked(describeWeapon(weapon)).replace(' · ', ', ');
  const weapons = withWeapon(sheet.weapons, weapon);
  const guess = !isKnown && !(labelled && (skill || weapon.muscle || ownSkill(sheet, weapon.skill)));
  return { sheet: { ...sheet, weapons }, as, sets: `weapon ${fold(name)}`, guess };
};

const readArmour: Read<Sheet> = (sheet, _, take) => {
  const cell = take('armour') ?? take(({ signed }) => signed) ?? take('number');
  const [armour, armourMax] = cell?.text.match(/\d+/g)?.map((one) => within(Number(one), 0, HIGHEST_VALUE)) ?? [];
  const as = `armour +${armour}${armourMax ? `, to ${armourMax} at most` : ''}`;
  return { sheet: { ...sheet, armour, armourMax: armourMax || undefined }, as, sets: 'armour' };
};

function isArmour(row: Row): boolean {
  return ARMOUR_WORDS.test(row.name) || (row.section === 'gear armour' && !isArm(row));
}

/** With no heads over a table, a weapon is known by its name, its section or its ranges. Its damage comes first. */
function isWeapon(row: Row): boolean {
  const hasRanges = row.cells.some(({ kind }, index) => kind === 'range' || index > 2);
  return isArm(row) || row.section === 'gear weapons' || hasRanges;
}

const rules: Rule<Sheet>[] = [
  { names: WEAPONS.map(({ name }) => [name, name]), read: readWeapon },
  { names: 'armour=armour value=armour adds=natural armour', needs: 'number', read: readArmour },
  { fits: (row) => row.cells.some(({ kind, words }) => kind === 'damage' || words === 'damage'), read: readWeapon },
  { names: 'armour', needs: 'armour', read: readArmour },
  { needs: 'armour', read: readArmour },
  { needs: 'number', fits: (row) => isArmour(row) && row.cells.some(({ signed }) => signed), read: readArmour },
  { kind: 'guess', needs: 'number', fits: isWeapon, read: readWeapon },
  { kind: 'guess', fits: isArm, read: () => refuse('it has no damage value') },
  { kind: 'guess', in: /gear/, fits: isArmour, read: () => refuse('it has no armour adds, such as +3') },
];
export const GEAR_RULES = rules.map((rule): Rule<Sheet> => ({ ...rule, stage: 'gear' }));
