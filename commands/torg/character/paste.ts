// How the items of a pasted Torg sheet are read.

import { withWeapon } from '../../../src/rules/combat.ts';
import { MOST_HELD } from '../../../src/rules/pools.ts';
import { attributeNamed, standardAttribute, standardName } from '../../../src/rules/torg/attributes.ts';
import { withSkill } from '../../../src/rules/torg/character/skills.ts';
import { GROUPS, HIGHEST_VALUE } from '../../../src/rules/torg/power.ts';
import type { Torg } from '../../../src/rules/torg/scene.ts';
import { revise, writePower } from '../../../src/rules/torg/sheet-edits.ts';
import { WEAPONS } from '../../../src/rules/torg/weapons.ts';
import { NAME_LIMIT, named, sameName, sameWord } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import type { ItemReader } from '../../character/paste.ts';
import { pasteCommand } from '../../character/paste.ts';
import { numberIn } from '../../character/paste-items.ts';
import { buildWeapon } from './gear.ts';
import { HIGHEST_AXIOM } from './sheet.ts';

const COUNTS = [
  [/^possibilit(y|ies)$/i, 'possibilities', MOST_HELD],
  [/^skill points?$/i, 'skillPoints', MOST_HELD],
  [/^social( axiom)?$/i, 'social', HIGHEST_AXIOM],
  [/^tech( axiom)?$/i, 'tech', HIGHEST_AXIOM],
  [/\barmou?r$/i, 'armour', HIGHEST_VALUE],
] as const;
const WEAPON = /^(.{1,60}?)[\s:(]+(?:damage(?: value)?[\s:]*)?((?:str)?\s*\+?\d+(?:\/\d+)?)\)?$/i;
/** Without one of these, a name and a number are a skill. */
const ARMS = /damage|str\s*\+|pistol|rifle|gun|revolver|sword|knife|dagger|axe|club|spear|bow\b/i;

const attributes: ItemReader<Torg> = (sheet, item) => {
  const attribute = attributeNamed(item.label);
  if (attribute) return revise(sheet, { [attribute]: numberIn(item, 1, HIGHEST_VALUE) }).sheet;
  if (sameWord(item.text, 'ord')) return revise(sheet, { ord: true }).sheet;
  if (sameWord(item.label, 'meditation')) return { ...sheet, meditation: true };
  const [, field, most = 0] = COUNTS.find(([pattern]) => pattern.test(item.label)) ?? [];
  return (
    field &&
    revise(sheet, { [field]: numberIn({ ...item, value: item.value?.replace(/^(tou)?\+/i, '') }, 0, most) }).sheet
  );
};

const powers: ItemReader<Torg> = (sheet, item, catalogue) => {
  const group = GROUPS.find((name) => sameName(name, item.text));
  if (group) return { ...sheet, groups: [...new Set([...sheet.groups, group])] };
  const power = named([...sheet.powers, ...catalogue], item.label);
  return power && writePower(sheet, item.value ? { ...power, effect: numberIn(item, 0, HIGHEST_VALUE) } : power);
};

const weapons: ItemReader<Torg> = (sheet, { text }) => {
  const [, name, damage] = (ARMS.test(text) && WEAPON.exec(text)) || [];
  const weapon = name ? buildWeapon(sheet, { name, damage }) : named(WEAPONS, text);
  return weapon && { ...sheet, weapons: withWeapon(sheet.weapons, weapon) };
};

/** `dodge +2` gives the adds, and `dodge 11` the value. */
const skills: ItemReader<Torg> = (sheet, item) => {
  const { label: name, value = '' } = item;
  if (!/^\+?\d/.test(value) || name.length > NAME_LIMIT || /^(age|shock|wounds?|move(ment)?)$/i.test(name))
    return undefined;
  const attribute = value.startsWith('+') ? standardAttribute(standardName(name)) : undefined;
  if (value.startsWith('+') && !attribute) throw new Refusal('give its whole value');
  const number = numberIn({ ...item, value: value.replace('+', '') }, 1, HIGHEST_VALUE);
  return revise(sheet, withSkill(sheet, { name, value: number + (attribute ? sheet[attribute] : 0) })).sheet;
};

export const paste = pasteCommand<Torg>(
  [attributes, powers, weapons, skills],
  'Quin, DEX 10, Mind 11, manipulation 14, dodge 12, Cloud Mind',
);
