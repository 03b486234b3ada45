import { CATALOGUE_LIMIT, isNpc } from '#rules/state';
import { blanksOf, type Power, parseStrain } from '#rules/torg/power';
import type { TorgScene } from '#rules/torg/scene';
import { including, named, sameName } from '#text';
import { CATALOGUE, isOwnPower } from './catalogue.ts';

// Fills in a power's missing numbers. House numbers are psibot's own substitutes for unpublished ones.

type HouseRow = [
  difficulty: number | undefined,
  strain: string | undefined,
  duration: number | 'instant' | undefined,
  more?: Partial<Power>,
];

const SENSES: Partial<Power> = { groups: ['Psychic Senses'] };
const TELEPATHY: Partial<Power> = { groups: ['Telepathy'] };
/** In the rows below, this stands for a number that the published power already has. */
const published = undefined;

const HOUSE_ROWS: Record<string, HouseRow> = {
  'Alignment Discovery': [published, '10', 5],
  Awareness: [published, published, published, { effect: 10 }],
  Clairvoyance: [15, 'range+3', 9, { effect: 9, unit: 'metres', ...SENSES }],
  'Cloud Mind': [published, published, published, { effect: 10 }],
  Containment: [published, 'effect', 5, { effect: 12 }],
  Empathy: [12, '10', published, TELEPATHY],
  'Energy Routing': [published, 'effect+3', 5, { effect: 10 }],
  'Kinetic Shield': [published, 'effect', 5, { effect: 13 }],
  Levitation: [published, published, published, { effect: 11 }],
  'Living Harmony': [published, '12', 18],
  'Mental Anchor': [published, 'effect', 9, { effect: 12, unit: 'kilograms' }],
  'Psychic Assault': [17, 'effect', 'instant', { effect: 14, ...TELEPATHY }],
  'Psychic Wind': [15, 'effect+3', 5, { effect: 10, unit: 'metres-a-round' }],
  'Reality Probe': [16, '12', 'instant', SENSES],
  'Remote Viewing': [18, 'range', 5, { effect: 13, unit: 'metres', ...SENSES }],
  'Telekinesis I': [14, 'effect+5', 5, { effect: 5, unit: 'kilograms' }],
  'Telekinesis II': [17, 'effect+3', 5, { effect: 10, unit: 'kilograms' }],
  'Telekinesis III': [20, 'effect', 5, { effect: 14, unit: 'kilograms' }],
  'Telekinetic Attack': [17, 'effect', 'instant', { effect: 14 }],
  'Teleportation (object)': [20, 'effect+8', 'instant', { effect: 5, unit: 'kilograms' }],
  'Teleportation (self)': [21, 'range+5', 'instant', { effect: 9, unit: 'metres' }],
  Thermokinesis: [18, 'effect', 5, { effect: 12 }],
  'Thought Scan': [16, '13', 5, TELEPATHY],
};

export function houseNumbers(power: Power): Partial<Power> | undefined {
  const [, row] = Object.entries(HOUSE_ROWS).find(([name]) => sameName(name, power.name)) ?? [];
  if (!row || isOwnPower(power)) return undefined;
  const [difficulty, strain, duration, more] = row;
  return {
    difficulty,
    strain: strain ? parseStrain(strain) : undefined,
    ...(duration === 'instant' ? { instant: true } : { duration }),
    ...more,
    house: true,
  };
}

export function hasBlanks(power: Power): boolean {
  return blanksOf(power).length > 0 || (power.damage !== undefined && power.effect === undefined);
}

export function filledFrom(
  power: Power,
  { name, listed, damage, stun, groups = [], instant, ...numbers }: Partial<Power> = {},
): Power {
  const blanks = Object.entries({ ...numbers, instant: power.duration === undefined ? instant : undefined }).filter(
    ([field, value]) => value !== undefined && Reflect.get(power, field) === undefined,
  );
  return { ...power, ...Object.fromEntries(blanks), groups: power.groups.length > 0 ? power.groups : groups };
}

/** Fills the power's blank fields from the game's catalogue. */
export function asCatalogued(power: Power, catalogue: () => readonly Power[]): Power {
  const entry = hasBlanks(power) ? named(catalogue(), power.name) : undefined;
  return entry && isOwnPower(entry) === isOwnPower(power) ? filledFrom(power, entry) : power;
}

/**
 * Copies the numbers that the GM gave for a power, such as its DN, into the game's catalogue. Players can read the
 * catalogue, so an NPC's homebrew power is never added to it.
 */
export function shareNumbers(scene: TorgScene, power: Power, numbers: Partial<Power>): void {
  const imported = scene.read('catalogue');
  const builtIn = named(CATALOGUE, power.name);
  const mayAddName = !builtIn && !scene.secret && !isNpc(scene.actor);
  const asPublished = isOwnPower(power) ? undefined : builtIn;
  const entry = named(imported, power.name) ?? (mayAddName ? power : asPublished);
  const catalogue = entry && including(imported, filledFrom(entry, numbers));
  if (catalogue && catalogue.length <= CATALOGUE_LIMIT) scene.write({ catalogue });
}
