// Upgrades a game's Torg data from format 2 to format 3.

import { upgradePurpose } from '#rules/upgrade';
import { fold } from '#text';
import type { Power } from './power.ts';
import { isOwnPower } from './psionics/catalogue.ts';
import type { Sheet } from './sheet.ts';

/** Format 1 knew these published powers only by name. The upgrade gives each its catalogue key, in `listed`. */
const NAMED_IN_FORMAT_1 = new Set(
  'acceleratehealing alignmentdiscovery awareness cloudmind empathy levitation remoteviewing thoughtscan'.split(' '),
);

/** Format 2 stored these powers without their damage, because its catalogue did not list any. */
const ATTACKS = new Map<string, Pick<Power, 'damage' | 'stun'>>([
  ['telekineticattack', { damage: 'physical' }],
  ['thermokinesis', { damage: 'physical' }],
  ['psychicassault', { damage: 'mental', stun: true }],
]);

export function upgradePower({ listed, ...power }: Power): Power {
  const key = fold(power.name);
  if (isOwnPower(power)) return power;
  const keyByName = NAMED_IN_FORMAT_1.has(key) ? key : undefined;
  return { ...power, listed: listed ?? keyByName, ...(!power.damage && ATTACKS.get(key)) };
}

/** Defaults for the fields that a format 1 sheet did not have. */
const LATER_ATTRIBUTES = { dexterity: 8, strength: 8, toughness: 8, charisma: 8, spirit: 8 };
const LATER_FIELDS = { ...LATER_ATTRIBUTES, skills: [], weapons: [], effects: [] };

export function upgradeSheet(sheet: Sheet): Sheet {
  const { turn } = sheet;
  const roll = turn?.roll && { ...turn.roll, purpose: upgradePurpose(turn.roll.purpose) };
  return { ...LATER_FIELDS, ...sheet, powers: sheet.powers.map(upgradePower), turn: turn && { ...turn, roll } };
}
