// Upgrades the Alternity data in a saved game from an older format.

import { fold, named } from '#text';
import { listedWeapon } from './catalogue/gear.ts';
import { isOwnPower, type Power, publishedAs, usualUse } from './disciplines.ts';
import { advancementFor } from './edition.ts';
import type { Active, Sheet } from './sheet.ts';
import { strengthOf } from './steps.ts';
import { bonusesOf, REVISABLE } from './use.ts';

/** Format 1 stored no catalogue key (`listed`), and recognised these powers by name. */
const NAMED_IN_FORMAT_1 = new Set(
  `bioweapon controlmetabolism heal morph rejuvenate transferdamage battlemind clairaudience clairvoyance empathy
  mindreading navcognition postcognition precognition psychometry sensitivity electrokinetics kineticshield levitation
  photokinetics psychokinetics pyrokinetics contact datalink illusion mindblast mindshield suggest tire alterspeed
  apportation dimensionwalk duplicate teleportation timeslip`.split(/\s+/),
);

function keyOf({ name, listed }: Pick<Power, 'name' | 'listed'>): string | undefined {
  return listed ?? (NAMED_IN_FORMAT_1.has(fold(name)) ? fold(name) : undefined);
}

export function upgradePower(power: Power): Power {
  const listed = isOwnPower(power) ? undefined : keyOf(power);
  const published = publishedAs({ listed });
  const own = REVISABLE.filter((field) => published && power[field] !== published[field]);
  return { ...power, listed, own: own.length > 0 ? own : undefined };
}

/** Format 1 did not store a running power's bonuses, so they are rebuilt from the catalogue. */
function upgradeActive(active: Active, powers: readonly Power[]): Active {
  const power = named(powers, active.name);
  const keyed = { ...active, listed: power ? power.listed : keyOf(active) };
  if (active.gives) return keyed;
  const { user = {}, standsHours, upkeep } = usualUse(power ?? keyed);
  const gives = bonusesOf(user, strengthOf(active.degree));
  return { ...keyed, standing: standsHours ? true : undefined, upkeep, gives };
}

/** Defaults for the fields that a sheet of format 1 did not have. */
const DEFAULTS = { strength: 10, dexterity: 10, stun: 0, wounds: 0, mortal: 0, skills: [], weapons: [], effects: [] };

export function upgradeSheet({ running, ...sheet }: Sheet & { running?: Active[] }): Sheet {
  const powers = sheet.powers.map(upgradePower);
  const active = (running ?? sheet.active).map((power) => upgradeActive(power, powers));
  return { ...DEFAULTS, ...sheet, powers, active };
}

/** Before format 7, a sheet said only whether it was a Fraal's, counted no advancement, and had no automatic weapon. */
export function withSpecies({ fraal, ...sheet }: Sheet & { fraal?: boolean }): Sheet {
  if (fraal === undefined) return sheet;
  const weapons = sheet.weapons.map((one) => (listedWeapon(one)?.automatic ? { ...one, automatic: true } : one));
  return { ...sheet, species: fraal ? 'fraal' : 'human', advancement: advancementFor(sheet.title), weapons };
}
