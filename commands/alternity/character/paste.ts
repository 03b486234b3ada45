// How the items of a pasted Alternity sheet are read.

import { ARMOURS, WEAPONS } from '../../../src/rules/alternity/catalogue/gear.ts';
import { isBroadSkill } from '../../../src/rules/alternity/disciplines.ts';
import { willFieldOf, writeSkill } from '../../../src/rules/alternity/held-skills.ts';
import { scoreOf } from '../../../src/rules/alternity/psionics/activate.ts';
import type { Alternity } from '../../../src/rules/alternity/scene.ts';
import {
  HIGHEST_ABILITY,
  MOST_ACTIONS,
  MOST_POINTS,
  maxPpOf,
  PROFESSIONS,
  TITLES,
} from '../../../src/rules/alternity/sheet.ts';
import { revise, writePower } from '../../../src/rules/alternity/sheet-edits.ts';
import { abilityNamed, HIGHEST_RANK, HIGHEST_SCORE, standardOf } from '../../../src/rules/alternity/skills.ts';
import { withWeapon } from '../../../src/rules/combat.ts';
import { MOST_HELD } from '../../../src/rules/pools.ts';
import { NAME_LIMIT, named, sameName, sameWord } from '../../../src/text/names.ts';
import type { ItemReader } from '../../character/paste.ts';
import { pasteCommand } from '../../character/paste.ts';
import { numberIn } from '../../character/paste-items.ts';
import { given } from '../../lib/options.ts';
import { everySkill } from '../psionics/attempt-options.ts';
import { armourNamed, buildWeapon } from './gear.ts';

const COUNTS = [
  [/^last resorts?( points?)?$/i, 'lastResort', 4],
  [/^skill points?$/i, 'skillPoints', MOST_HELD],
  [/^(max(imum)? )?(pp|(psionic )?energy( points)?|psionic points)$/i, 'maxPp', MOST_POINTS],
  [/^action check( score)?$/i, 'actionCheck', HIGHEST_SCORE],
  [/^actions( per round)?$/i, 'actions', MOST_ACTIONS],
] as const;

const abilities: ItemReader<Alternity> = (sheet, item) => {
  const ability = abilityNamed(item.label);
  if (ability) return revise(sheet, { [ability]: numberIn(item, 1, HIGHEST_ABILITY) }).sheet;
  const word = /^(profession|title|species)$/i.test(item.label) ? (item.value ?? '') : item.text;
  const profession = PROFESSIONS.find((one) => sameWord(one, word));
  const title = TITLES.find((one) => one !== 'none' && sameWord(one, word));
  const fraal = sameWord(word, 'fraal') || undefined;
  return profession || title || fraal ? revise(sheet, given({ profession, title, fraal })).sheet : undefined;
};

const counts: ItemReader<Alternity> = (sheet, item) => {
  const [, field, most = 0] = COUNTS.find(([pattern]) => pattern.test(item.label)) ?? [];
  if (!field) return undefined;
  const count = numberIn(item, 0, most);
  return revise(sheet, field === 'maxPp' && count === maxPpOf(sheet) ? {} : { [field]: count }).sheet;
};

/** A number is a rank, unless it is written as a score, such as 14/7/3, or is too high for one. */
const powers: ItemReader<Alternity> = (sheet, item, catalogue) => {
  const known = [...sheet.powers, ...everySkill(catalogue)];
  const power = named(known, item.label) ?? named(known, item.label.replace(/^\w+\s*[-–:]\s*/, ''));
  if (!power || isBroadSkill(power)) return power && writePower(sheet, power);
  const base = scoreOf(sheet, { ...power, rank: 0 });
  const isScore = item.value?.includes('/') || Number.parseInt(item.value ?? '', 10) > HIGHEST_RANK;
  const rank = isScore
    ? numberIn(item, base, base + HIGHEST_RANK) - base
    : item.value
      ? numberIn(item, 0, HIGHEST_RANK)
      : 1;
  return writePower(sheet, { ...power, rank });
};

const gear: ItemReader<Alternity> = (sheet, item) => {
  const armour =
    /^armou?r$/i.test(item.label) && item.value
      ? armourNamed(item.value)
      : named(ARMOURS, item.label.replace(/armor/i, 'armour'));
  if (armour) return { ...sheet, armour };
  const [, name, damage] = /^(.{1,60}?)[\s:(]+([\dd+-]+[swm](?:\/[\dd+-]+[swm]){2})\)?$/i.exec(item.text) ?? [];
  const weapon = name ? buildWeapon(sheet, { name, damage }) : item.value ? undefined : named(WEAPONS, item.label);
  return weapon && { ...sheet, weapons: withWeapon(sheet.weapons, weapon) };
};

/** Resolve and Awareness are kept as ranks, and people write either those or scores. */
const skills: ItemReader<Alternity> = (sheet, item) => {
  const { label: name, value } = item;
  if (
    !value ||
    !/^\d/.test(value) ||
    name.length > NAME_LIMIT ||
    /^(level|age|durability|stun|wounds?|mortal|fatigue|move)$/i.test(name)
  )
    return undefined;
  const number = numberIn(item, 1, HIGHEST_SCORE);
  const score = willFieldOf(name) && number < sheet.will ? sheet.will + number : number;
  const standard = standardOf(name);
  return writeSkill(sheet, {
    name,
    value: score,
    broad: standard.name === standard.broad && !WEAPONS.some(({ skill }) => sameName(skill, name)),
  });
};

export const paste = pasteCommand<Alternity>(
  [abilities, counts, powers, gear, skills],
  'Quin, WIL 12, Contact 2, Pistol 11',
);
