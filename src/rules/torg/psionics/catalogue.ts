import { CATALOGUE_LIMIT, isNpc } from '#rules/state';
import { blanksOf, GROUPS, type Group, type Power, parseStrain } from '#rules/torg/power';
import type { TorgScene } from '#rules/torg/scene';
import { fold, including, named, sameName } from '#text';

interface WriteUp {
  text: string;
  /** The power's range or radius, in metres, equals the character's manipulation value. */
  reach?: 'range' | 'radius';
  /** The character's assumed weight, as a Torg chart value. The power lifts them at a speed of `effect - weight`. */
  weight?: number;
  /** The power's healing value. The reply compares `mends + bonus` with the healing DN. */
  mends?: number;
}

type Published = Power & { writeUp?: WriteUp };
type Numbers = [axiom: number, difficulty: number, strain: string, duration: number];

function complete(name: string, groups: Group[], numbers: Numbers, writeUp: WriteUp): Published {
  const [axiom, difficulty, strain, duration] = numbers;
  return { name, groups, axiom, difficulty, strain: parseStrain(strain), duration, writeUp };
}

const STAR_SPHERE_ONLY = { text: 'It works only in the Star Sphere’s reality.' };

/** Some numbers were never published. They are omitted here, and a player or the GM supplies them. */
const PUBLISHED: Published[] = [
  complete('Accelerate Healing', ['Body Control', 'Psionic Defense'], [22, 14, '12', 25], {
    mends: 13,
    text: 'For a day, body and mind heal faster, and hunger, thirst and sleep come faster too. The GM turns the margin into a multiplier.',
  }),
  { name: 'Alignment Discovery', groups: ['Psychic Senses', 'Telepathy'], difficulty: 14, writeUp: STAR_SPHERE_ONLY },
  complete('Awareness', ['Psychic Senses'], [20, 17, 'effect+3', 9], {
    reach: 'radius',
    text: 'Warns of danger a round ahead, with the effect as a Perception total. Good adds where, Superior what, and Spectacular a vision; a level less from beyond its radius.',
  }),
  complete('Cloud Mind', ['Telepathy'], [20, 16, 'effect', 5], {
    reach: 'range',
    text: 'The target’s Mind drops, by as much as the GM rules.',
  }),
  { name: 'Containment', groups: ['Kinesis'], axiom: 25, difficulty: 16 },
  { name: 'Empathy', groups: [], duration: 8, writeUp: { text: 'The GM tells what the target feels (unconfirmed).' } },
  { name: 'Energy Routing', groups: ['Kinesis'], axiom: 27, difficulty: 21 },
  { name: 'Kinetic Shield', groups: ['Kinesis'], axiom: 25, difficulty: 20 },
  complete('Levitation', ['Kinesis'], [18, 20, 'effect+5', 5], {
    weight: 10,
    text: 'It drifts 1 m a round. Drifting faster, up to the vertical speed, adds three times that speed value to the strain.',
  }),
  { name: 'Living Harmony', groups: ['Kinesis', 'Body Control'], axiom: 26, difficulty: 18 },
  { name: 'Mental Anchor', groups: ['Kinesis'], axiom: 18, difficulty: 18 },
  { name: 'Remote Viewing', groups: [], writeUp: { text: 'The GM tells what someone far away is doing.' } },
  { name: 'Thought Scan', groups: [], writeUp: { text: 'The GM tells what the target is thinking.' } },
  { name: 'Psychic Wind', groups: ['Kinesis'] },
  { name: 'Telekinesis I', groups: ['Kinesis'] },
  { name: 'Telekinesis II', groups: ['Kinesis'] },
  { name: 'Telekinesis III', groups: ['Kinesis'] },
  { name: 'Telekinetic Attack', groups: ['Kinesis'], damage: 'physical' },
  { name: 'Teleportation (object)', groups: ['Kinesis'] },
  { name: 'Teleportation (self)', groups: ['Kinesis'] },
  { name: 'Thermokinesis', groups: ['Kinesis'], damage: 'physical' },
  { name: 'Clairvoyance', groups: [] },
  { name: 'Psychic Assault', groups: [], damage: 'mental', stun: true },
  { name: 'Reality Probe', groups: [] },
];

export const CATALOGUE: readonly Power[] = PUBLISHED.map(({ writeUp, ...power }) =>
  writeUp ? { ...power, listed: fold(power.name) } : power,
);

const WRITE_UPS = new Map(PUBLISHED.map(({ name, writeUp }) => [fold(name), writeUp]));

export function writeUpOf({ listed = '' }: Power): WriteUp | undefined {
  return WRITE_UPS.get(listed);
}

/** A power with a published name counts as homebrew if it shares no group with the published power. */
export function isOwnPower({ name, groups }: Pick<Power, 'name' | 'groups'>): boolean {
  const published = named(CATALOGUE, name)?.groups ?? [];
  return published.length > 0 && groups.length > 0 && !groups.some((group) => published.includes(group));
}

export function isGroup(name: string): boolean {
  return GROUPS.some((group) => sameName(group, name));
}

/** House numbers are psibot's own substitutes for unpublished ones. */
type HouseRow = [difficulty?: number, strain?: string, duration?: number | 'instant', more?: Partial<Power>];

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
  const lasts = duration === 'instant' ? { instant: true } : { duration };
  return { difficulty, strain: strain ? parseStrain(strain) : undefined, ...lasts, ...more, house: true };
}

export function hasBlanks(power: Power): boolean {
  return blanksOf(power).length > 0 || (power.damage !== undefined && power.effect === undefined);
}

export function filledFrom(power: Power, source: Partial<Power> = {}): Power {
  const { name, listed, damage, stun, groups = [], instant, ...numbers } = source;
  const offered = Object.entries({ ...numbers, instant: power.duration === undefined ? instant : undefined });
  const blanks = offered.filter(([field, value]) => value !== undefined && Reflect.get(power, field) === undefined);
  return { ...power, ...Object.fromEntries(blanks), groups: power.groups.length > 0 ? power.groups : groups };
}

/** Returns undefined if the power has no blanks, or no house numbers. */
export function withHouseNumbers(power: Power): Power | undefined {
  const house = hasBlanks(power) ? houseNumbers(power) : undefined;
  return house && filledFrom(power, house);
}

export type ReadCatalogue = () => readonly Power[];

/** Fills the power's blank fields from the game's catalogue. */
export function asCatalogued(power: Power, catalogue: ReadCatalogue): Power {
  const entry = hasBlanks(power) ? named(catalogue(), power.name) : undefined;
  return entry && isOwnPower(entry) === isOwnPower(power) ? filledFrom(power, entry) : power;
}

/** Fills the power's blanks from the catalogue, then from the user's answers, and then with any house numbers. */
export function answered(power: Power, catalogue: ReadCatalogue, answers: Partial<Power>, byHouse?: boolean): Power {
  const typed = filledFrom(asCatalogued(power, catalogue), answers);
  return (byHouse && withHouseNumbers(typed)) || typed;
}

/** Puts the GM's numbers in the game's catalogue. Players can read it, so an NPC's homebrew power is never added. */
export function shareNumbers(scene: TorgScene, power: Power, numbers: Partial<Power>): void {
  const imported = scene.read('catalogue');
  const builtIn = named(CATALOGUE, power.name);
  const mayAddName = !builtIn && !scene.secret && !isNpc(scene.actor);
  const asPublished = isOwnPower(power) ? undefined : builtIn;
  const entry = named(imported, power.name) ?? (mayAddName ? power : asPublished);
  const catalogue = entry && including(imported, filledFrom(entry, numbers));
  if (catalogue && catalogue.length <= CATALOGUE_LIMIT) scene.write({ catalogue });
}
