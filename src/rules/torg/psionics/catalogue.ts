import type { Power } from '#rules/torg/power';
import { fold, named } from '#text';

interface WriteUp {
  text: string;
  /** The power's range or radius, in metres, equals the character's manipulation value. */
  reach?: 'range' | 'radius';
  /** The character's assumed weight, as a Torg chart value. The power lifts them at a speed of `effect - weight`. */
  weight?: number;
  /** The power's healing value. The reply compares `mends + bonus` with the healing DN. */
  mends?: number;
}

/** Some numbers were never published. They are omitted here, and a player or the GM supplies them. */
const PUBLISHED: (Power & { writeUp?: WriteUp })[] = [
  {
    name: 'Accelerate Healing',
    groups: ['Body Control', 'Psionic Defense'],
    axiom: 22,
    difficulty: 14,
    strain: { plus: 12 },
    duration: 25,
    writeUp: {
      mends: 13,
      text: 'For a day, body and mind heal faster, and hunger, thirst and sleep come faster too. The GM turns the margin into a multiplier.',
    },
  },
  {
    name: 'Alignment Discovery',
    groups: ['Psychic Senses', 'Telepathy'],
    difficulty: 14,
    writeUp: { text: 'It works only in the Star Sphere’s reality.' },
  },
  {
    name: 'Awareness',
    groups: ['Psychic Senses'],
    axiom: 20,
    difficulty: 17,
    strain: { basis: 'effect', plus: 3 },
    duration: 9,
    writeUp: {
      reach: 'radius',
      text: 'Warns of danger a round ahead, with the effect as a Perception total. Good adds where, Superior what, and Spectacular a vision; a level less from beyond its radius.',
    },
  },
  {
    name: 'Cloud Mind',
    groups: ['Telepathy'],
    axiom: 20,
    difficulty: 16,
    strain: { basis: 'effect', plus: 0 },
    duration: 5,
    writeUp: { reach: 'range', text: 'The target’s Mind drops, by as much as the GM rules.' },
  },
  { name: 'Containment', groups: ['Kinesis'], axiom: 25, difficulty: 16 },
  { name: 'Empathy', groups: [], duration: 8, writeUp: { text: 'The GM tells what the target feels (unconfirmed).' } },
  { name: 'Energy Routing', groups: ['Kinesis'], axiom: 27, difficulty: 21 },
  { name: 'Kinetic Shield', groups: ['Kinesis'], axiom: 25, difficulty: 20 },
  {
    name: 'Levitation',
    groups: ['Kinesis'],
    axiom: 18,
    difficulty: 20,
    strain: { basis: 'effect', plus: 5 },
    duration: 5,
    writeUp: {
      weight: 10,
      text: 'It drifts 1 m a round. Drifting faster, up to the vertical speed, adds three times that speed value to the strain.',
    },
  },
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
