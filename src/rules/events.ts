import type { Lapsed } from './effects.ts';

export interface Rolled {
  type: 'roll';
  formula: string;
  note?: string;
  /** `sides` is 0 for a Fate die. A `dropped` die, such as the lowest of `4d6kh3`, is left out of the total. */
  dice: { sides: number; face: number; dropped?: boolean }[];
  total: number;
}

export type SharedEvent = Lapsed | Rolled | { type: 'effect'; name: string } | { type: 'untrained'; skill: string };
