import { ratingOf } from '#rules/torg/power';
import { powerOf, type Sheet } from '#rules/torg/sheet';

/** An action's place among those of its round. */
export const ORDERS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'last'] as const;
export type Order = (typeof ORDERS)[number];

/** What a character declares for a round, beyond the powers that are already active. */
export interface Declared {
  /** The power being activated or used. */
  lead?: string;
  actions?: number;
  /** How many of those come before the powers. */
  first?: number;
  /** How many of those are left for later commands. */
  later?: number;
  resist?: Order;
}

/** The multi-action modifiers of one round. */
export interface Ranks {
  onDifficulty(power: string): number;
  onRating(power: string): number;
  /** For one of the other actions, from 0. */
  onAction(index: number): number;
  ofResisting: number;
}

/** By rank. Unconfirmed from the third on. */
const MULTI_ACTION = [2, 4, 6, 6, 8, 8, 10, 10, 10, 10];
const LATER_ACTIONS = 12;

function modifierAt(rank: number, actions: number): number {
  return actions > 1 ? (MULTI_ACTION[rank] ?? LATER_ACTIONS) : 0;
}

export function rank(powers: readonly string[], { actions = 0, first = 0, resist }: Declared): Ranks {
  const others = powers.length + actions;
  const all = others + (resist ? 1 : 0);
  const place = !resist || resist === 'last' ? others : Math.min(others, ORDERS.indexOf(resist));
  const beside = (rank: number): number => modifierAt(rank + Number(resist !== undefined && rank >= place), all);
  return {
    onDifficulty: (power) => beside(first + powers.indexOf(power)),
    onAction: (index) => beside(index + (index < first ? 0 : powers.length)),
    // Counting the resistance here too would turn the source's rating of 27 into 31.
    onRating: (power) => modifierAt(first + powers.indexOf(power), others),
    ofResisting: resist ? modifierAt(place, all) : 0,
  };
}

/** The lead, then powers in use from the highest rating down, then held powers, oldest first. */
export function rankActions(sheet: Sheet, declared: Declared): Ranks {
  const others = sheet.active.filter(({ name }) => name !== declared.lead);
  const rating = (name: string): number => ratingOf(powerOf(sheet, name));
  const inUse = others.filter(({ state }) => state === 'in-use').sort((a, b) => rating(b.name) - rating(a.name));
  const names = [...inUse, ...others.filter(({ state }) => state === 'held')].map(({ name }) => name);
  return rank(declared.lead ? [declared.lead, ...names] : names, declared);
}

/** The least number in each column of the tables for groups. Some cells are unconfirmed. */
const COLUMNS = [1, 2, 3, 5, 7, 11];
const COLUMN_BONUS = [0, 2, 3, 4, 5, 6];
const COLUMN_TOPS = [1, 2, 4, 6, 10, 15];
const MARGIN_PER_COLUMN = 2;

/** What so many add when they act as one, and what each of so many targets adds to Toughness. */
export function bonusFor(number: number): number {
  return COLUMN_BONUS[COLUMNS.findLastIndex((least) => number >= least)] ?? 0;
}

/** How many of a group succeed, by the margin of its one total. */
export function successesAmong(number: number, margin: number): number {
  if (margin < 0) return 0;
  return Math.min(number, COLUMN_TOPS[Math.floor(margin / MARGIN_PER_COLUMN)] ?? Math.max(...COLUMN_TOPS));
}
