// Takes Alternity's part of a game from format 2 to format 3.

import type { Named } from '../../text/names.ts';
import { fold, named } from '../../text/names.ts';
import type { Listed, Power } from './disciplines.ts';
import { isOwnPower, usualUse } from './disciplines.ts';
import type { Running, Sheet } from './sheet.ts';
import { strengthOf } from './steps.ts';
import { bonusesOf } from './use.ts';

/** Format 1 knew these powers by name alone. */
const NAMED_IN_FORMAT_1 = new Set(
  `bioweapon controlmetabolism heal morph rejuvenate transferdamage battlemind clairaudience clairvoyance empathy
  mindreading navcognition postcognition precognition psychometry sensitivity electrokinetics kineticshield levitation
  photokinetics psychokinetics pyrokinetics contact datalink illusion mindblast mindshield suggest tire alterspeed
  apportation dimensionwalk duplicate teleportation timeslip`.split(/\s+/),
);

function keyOf({ name, listed }: Named & Listed): string | undefined {
  return listed ?? (NAMED_IN_FORMAT_1.has(fold(name)) ? fold(name) : undefined);
}

export function upgradePower(power: Power): Power {
  return { ...power, listed: isOwnPower(power) ? undefined : keyOf(power) };
}

/** A power that was running in format 1 has no record of what it gives. */
function upgradeRunning(running: Running, powers: readonly Power[]): Running {
  const power = named(powers, running.name);
  const keyed = { ...running, listed: power ? power.listed : keyOf(running) };
  if (running.gives) return keyed;
  const { user = {}, standsHours, upkeep } = usualUse(power ?? keyed);
  return {
    ...keyed,
    standing: standsHours ? true : undefined,
    upkeep,
    gives: bonusesOf(user, strengthOf(running.degree)),
  };
}

/** What a sheet of format 1 did not have. */
const LATER_FIELDS = {
  strength: 10,
  dexterity: 10,
  stun: 0,
  wounds: 0,
  mortal: 0,
  skills: [],
  weapons: [],
  effects: [],
};

export function upgradeSheet(sheet: Sheet): Sheet {
  const powers = sheet.powers.map(upgradePower);
  return {
    ...LATER_FIELDS,
    ...sheet,
    powers,
    running: sheet.running.map((running) => upgradeRunning(running, powers)),
  };
}
