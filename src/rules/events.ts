import type { Lapsed } from './effects.ts';

/** A `/roll`. A die that does not count, such as the lowest of `4d6kh3`, is `dropped`. A Fate die has 0 `sides`. */
export interface Rolled {
  type: 'roll';
  formula: string;
  /** The words that followed the formula. */
  note?: string;
  dice: { sides: number; face: number; dropped?: boolean }[];
  total: number;
}

export type SharedEvent = Lapsed | Rolled | { type: 'effect'; name: string } | { type: 'untrained'; skill: string };
