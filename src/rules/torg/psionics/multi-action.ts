import { ratingOf } from '#rules/torg/power';
import { powerOf, type Sheet } from '#rules/torg/sheet';

export const ORDERS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'last'] as const;
export type Order = (typeof ORDERS)[number];

/** A character's plans for a round. Active powers are not listed, because they come from the sheet. */
export interface Declared {
  /** The power being activated or used. */
  lead?: string;
  actions?: number;
  /** How many of the `actions` come before the powers. */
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

/** The modifiers for a round's first action, its second, and so on. Only two have been checked against the rulebook. */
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
    // Active resistance does not raise the strain rating. This follows the example in the psionics rules.
    onRating: (power) => modifierAt(first + powers.indexOf(power), others),
    ofResisting: resist ? modifierAt(place, all) : 0,
  };
}

/** The `lead` power goes first. Powers in use follow, highest strain first. Held powers go last, oldest first. */
export function rankActions(sheet: Sheet, declared: Declared): Ranks {
  const others = sheet.active.filter(({ name }) => name !== declared.lead);
  const rating = (name: string): number => ratingOf(powerOf(sheet, name));
  const inUse = others.filter(({ state }) => state === 'in-use').sort((a, b) => rating(b.name) - rating(a.name));
  const names = [...inUse, ...others.filter(({ state }) => state === 'held')].map(({ name }) => name);
  return rank(declared.lead ? [declared.lead, ...names] : names, declared);
}

/** The bonus for a group of up to `most` members. Not every figure has been checked against the rulebook. */
const upTo = (most: number, bonus: number): { most: number; bonus: number } => ({ most, bonus });
const COLUMNS = [upTo(1, 0), upTo(2, 2), upTo(4, 3), upTo(6, 4), upTo(10, 5)];
const LAST_COLUMN = upTo(15, 6);
const MARGIN_PER_COLUMN = 2;

/** The attack bonus for `number` attackers, or the Toughness bonus when one attack has `number` targets. */
export function bonusFor(number: number): number {
  return (COLUMNS.find(({ most }) => number <= most) ?? LAST_COLUMN).bonus;
}

/** A group makes one roll. The more it beats the DN by, the more of its members succeed. */
export function successesAmong(number: number, margin: number): number {
  if (margin < 0) return 0;
  const column = COLUMNS[Math.floor(margin / MARGIN_PER_COLUMN)] ?? LAST_COLUMN;
  return Math.min(number, column.most);
}
