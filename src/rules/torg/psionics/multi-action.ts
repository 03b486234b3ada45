import { ratingOf } from '#rules/torg/power';
import { powerOf, type Sheet } from '#rules/torg/sheet';

/** The places that an action can take among the actions of a round. */
export const ORDERS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'last'] as const;
export type Order = (typeof ORDERS)[number];

/** What a character declares for a round, beyond the powers that are already active. */
export interface Declared {
  /** The power being activated or used. */
  lead?: string;
  actions?: number;
  /** How many of the `actions` rank before the powers. */
  first?: number;
  /** How many of the `actions` are left for later commands. */
  later?: number;
  resist?: Order;
}

/** The multi-action modifiers of one round. */
export interface Ranks {
  onDifficulty(power: string): number;
  onRating(power: string): number;
  /** The modifier of an action that is not a power. `index` counts those actions from 0. */
  onAction(index: number): number;
  ofResisting: number;
}

/** The modifier of a round's first action, its second, and so on. Unconfirmed from the third on. */
const MULTI_ACTION = [2, 4, 6, 6, 8, 8, 10, 10, 10, 10];
const LATER_ACTIONS = 12;

function modifierAt(rank: number, actions: number): number {
  return actions > 1 ? (MULTI_ACTION[rank] ?? LATER_ACTIONS) : 0;
}

export function rank(powers: readonly string[], { actions = 0, first = 0, resist }: Declared): Ranks {
  const others = powers.length + actions;
  const all = others + (resist ? 1 : 0);
  const place = !resist || resist === 'last' ? others : Math.min(others, ORDERS.indexOf(resist));
  const shifted = (rank: number): number => modifierAt(resist && rank >= place ? rank + 1 : rank, all);
  return {
    onDifficulty: (power) => shifted(first + powers.indexOf(power)),
    onAction: (index) => shifted(index + (index < first ? 0 : powers.length)),
    // Active resistance does not shift a rating's rank, or the psionics rules' example would give 31 and not 27.
    onRating: (power) => modifierAt(first + powers.indexOf(power), others),
    ofResisting: resist ? modifierAt(place, all) : 0,
  };
}

/** Ranks the lead power first, then the powers in use by falling strain rating, then held powers from the oldest. */
export function rankActions(sheet: Sheet, declared: Declared): Ranks {
  const others = sheet.active.filter(({ name }) => name !== declared.lead);
  const rating = (name: string): number => ratingOf(powerOf(sheet, name));
  const inUse = others.filter(({ state }) => state === 'in-use').sort((a, b) => rating(b.name) - rating(a.name));
  const names = [...inUse, ...others.filter(({ state }) => state === 'held')].map(({ name }) => name);
  return rank(declared.lead ? [declared.lead, ...names] : names, declared);
}

/** The columns of the many-on-one table, each for groups of up to `most` members. Some cells are unconfirmed. */
const COLUMNS = [
  { most: 1, bonus: 0 },
  { most: 2, bonus: 2 },
  { most: 4, bonus: 3 },
  { most: 6, bonus: 4 },
  { most: 10, bonus: 5 },
];
const LAST_COLUMN = { most: 15, bonus: 6 };
const MARGIN_PER_COLUMN = 2;

/** The bonus of a group of this size that acts as one. Each of this many targets adds the same to Toughness. */
export function bonusFor(number: number): number {
  return (COLUMNS.find(({ most }) => number <= most) ?? LAST_COLUMN).bonus;
}

/** How many of a group succeed, by the margin of its one total. */
export function successesAmong(number: number, margin: number): number {
  if (margin < 0) return 0;
  const column = COLUMNS[Math.floor(margin / MARGIN_PER_COLUMN)] ?? LAST_COLUMN;
  return Math.min(number, column.most);
}
