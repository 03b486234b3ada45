import type { Power } from './power.ts';
import { withKey } from './power.ts';

/** The published numbers. Where none was published the field is left out, and the table supplies it. */
const PUBLISHED: Power[] = [
  {
    name: 'Accelerate Healing',
    groups: ['Body Control', 'Psionic Defense'],
    axiom: 22,
    difficulty: 14,
    strain: { plus: 12 },
    duration: 25,
  },
  { name: 'Alignment Discovery', groups: ['Psychic Senses', 'Telepathy'], difficulty: 14 },
  {
    name: 'Awareness',
    groups: ['Psychic Senses'],
    axiom: 20,
    difficulty: 17,
    strain: { basis: 'effect', plus: 3 },
    duration: 9,
  },
  {
    name: 'Cloud Mind',
    groups: ['Telepathy'],
    axiom: 20,
    difficulty: 16,
    strain: { basis: 'effect', plus: 0 },
    duration: 5,
  },
  { name: 'Containment', groups: ['Kinesis'], axiom: 25, difficulty: 16 },
  { name: 'Empathy', groups: [], duration: 8 },
  { name: 'Energy Routing', groups: ['Kinesis'], axiom: 27, difficulty: 21 },
  { name: 'Kinetic Shield', groups: ['Kinesis'], axiom: 25, difficulty: 20 },
  {
    name: 'Levitation',
    groups: ['Kinesis'],
    axiom: 18,
    difficulty: 20,
    strain: { basis: 'effect', plus: 5 },
    duration: 5,
  },
  { name: 'Living Harmony', groups: ['Kinesis', 'Body Control'], axiom: 26, difficulty: 18 },
  { name: 'Mental Anchor', groups: ['Kinesis'], axiom: 18, difficulty: 18 },
  { name: 'Remote Viewing', groups: [] },
  { name: 'Thought Scan', groups: [] },
];

/** Known by name alone. */
const KINESIS = [
  'Psychic Wind',
  'Telekinesis I',
  'Telekinesis II',
  'Telekinesis III',
  'Telekinetic Attack',
  'Teleportation (object)',
  'Teleportation (self)',
  'Thermokinesis',
];
const UNGROUPED = ['Clairvoyance', 'Psychic Assault', 'Reality Probe'];

export const CATALOGUE: readonly Power[] = [
  ...PUBLISHED.map(withKey),
  ...KINESIS.map((name): Power => ({ name, groups: ['Kinesis'] })),
  ...UNGROUPED.map((name) => ({ name, groups: [] })),
];

/** What a published power does. */
export interface WriteUp {
  text: string;
  /** It reaches as many metres as the manipulation value. */
  reach?: 'range' | 'radius';
  /** Its effect less this is a speed value. */
  weight?: number;
  /** An effect value that takes the round's bonus, and is set against the DN of the user's worst damage. */
  mends?: number;
}

const WRITE_UPS = new Map<string, WriteUp>([
  [
    'acceleratehealing',
    {
      mends: 13,
      text: 'For a day, body and mind heal faster, and hunger, thirst and sleep come faster too. The GM turns the margin into a multiplier.',
    },
  ],
  ['alignmentdiscovery', { text: 'It works only in the Star Sphere’s reality.' }],
  [
    'awareness',
    {
      reach: 'radius',
      text: 'Warns of danger a round ahead, with the effect as a Perception total. Good adds where, Superior what, and Spectacular a vision; a level less from beyond its radius.',
    },
  ],
  ['cloudmind', { reach: 'range', text: 'The target’s Mind drops, by as much as the GM rules.' }],
  ['empathy', { text: 'The GM tells what the target feels (unconfirmed).' }],
  [
    'levitation',
    {
      weight: 10,
      text: 'It drifts 1 m a round. Drifting faster, up to the vertical speed, adds three times that speed value to the strain.',
    },
  ],
  ['remoteviewing', { text: 'The GM tells what someone far away is doing.' }],
  ['thoughtscan', { text: 'The GM tells what the target is thinking.' }],
]);

export function writeUpOf({ listed = '' }: Power): WriteUp | undefined {
  return WRITE_UPS.get(listed);
}
