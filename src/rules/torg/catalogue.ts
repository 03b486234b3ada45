import type { Power } from './power.ts';

/** The published numbers. Where none was published the field is left out, and the table supplies it. */
export const CATALOGUE: readonly Power[] = [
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
