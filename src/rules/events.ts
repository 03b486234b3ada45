import type { Lapsed } from './effects.ts';

/** The result of a `/roll`. */
export interface Rolled {
  type: 'roll';
  formula: string;
  /** The words that followed the formula. */
  note?: string;
  /** A Fate die has 0 `sides`. A `dropped` die does not count, such as the lowest of `4d6kh3`. */
  dice: { sides: number; face: number; dropped?: boolean }[];
  total: number;
}

export type SharedEvent = Lapsed | Rolled | { type: 'effect'; name: string } | { type: 'untrained'; skill: string };
