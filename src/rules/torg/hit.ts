import type { Settings } from './settings.ts';

export type Hit = { wounds: number; knockdown: boolean; marks?: 'K' | 'O' | 'K/O' | 'KO'; shock: number };

/**
 * The first row is for a hit that beats the target by 1 point, the second for 2 points, and so on.
 * The columns are an ordinary target (Ord) and a Possibility-rated target in edition 1.0, then both in 1.5.
 */
const TABLE = [
  ['O 1', '1', 'O 1', '1'],
  ['K 1', 'O 1', 'K 1', 'O 1'],
  ['O 2', 'K 2', 'O 2', 'K 1'],
  ['O 3', '2', 'K 2', '2'],
  ['K 3', 'O 2', 'KD O 3', 'O 2'],
  ['KD K/O 4', 'KD O 2', 'KD K 3', 'KD K 2'],
  ['KD K/O 5', 'KD K 2', 'KD K/O 4', 'KD O 3'],
  ['1W K/O 7', 'KD K 2', '1W KO 4', 'KD K 3'],
  ['1W K/O 9', '1W K 3', '1W K/O 5', 'KD K/O 3'],
  ['1W K/O 10', '1W K 4', '1W KO 5', '1W K/O 4'],
  ['2W K/O 11', '1W O 4', '2W K/O 6', '1W K/O 4'],
  ['2W KO 12', '1W K 5', '2W KO 6', '1W KO 4'],
  ['3W KO 13', '2W O 4', '3W K/O 7', '2W K/O 5'],
  ['3W KO 14', '2W KO 5', '3W KO 7', '2W KO 5'],
  ['4W KO 15', '3W KO 5', '4W KO 8', '3W KO 5'],
];
const MARKS = ['K', 'O', 'K/O', 'KO'] as const;

/** `points` must be at least 1. */
export function readTable(points: number, ord: boolean, edition: Settings['edition']): Hit {
  const revised = edition === '1.5';
  const column = (revised ? 2 : 0) + (ord ? 0 : 1);
  const cell = TABLE[Math.min(points, TABLE.length) - 1]?.[column] ?? '0';
  const words = cell.split(' ');
  const stepsPastTable = Math.floor(Math.max(0, points - TABLE.length) / 2);
  return {
    wounds: Number(/(\d)W/.exec(cell)?.[1] ?? 0) + stepsPastTable,
    knockdown: words.includes('KD'),
    marks: MARKS.find((marks) => words.includes(marks)),
    shock: Number(words.at(-1)) + (revised ? stepsPastTable : 0),
  };
}

/** Stun deals one wound fewer, and a single wound becomes a knockdown. This is not checked against the rulebook. */
export function asStun(hit: Hit): Hit {
  return { ...hit, wounds: Math.max(0, hit.wounds - 1), knockdown: hit.knockdown || hit.wounds === 1 };
}

export function describeHit({ wounds, knockdown, marks, shock }: Hit): string {
  const wounded = wounds > 0 && `${wounds} ${wounds > 1 ? 'wounds' : 'wound'}`;
  const parts = [wounded, knockdown && 'knockdown', marks, shock > 0 && `${shock} shock`];
  return parts.filter(Boolean).join(', ') || 'nothing';
}

// A player can buy off damage. Each Possibility or Hero card removes three portions of a hit.
// A portion is one wound, three shock, the K and O marks, or the knockdown.

const PORTIONS = 3;
const SHOCK_PER_PORTION = 3;
const PARTS = ['wounds', 'shock', 'marks', 'knockdown'] as const;
type Part = (typeof PARTS)[number];

export const BUY_OFF = 'buy-off';
export const HERO_ON_HIT = 'hero-hit';

export function hurts({ wounds, shock, knockdown, marks }: Hit): boolean {
  return wounds > 0 || shock > 0 || Boolean(knockdown || marks);
}

function withoutPortion(hit: Hit, part: Part): Hit {
  if (part === 'wounds') return { ...hit, wounds: hit.wounds - 1 };
  if (part === 'shock') return { ...hit, shock: Math.max(0, hit.shock - SHOCK_PER_PORTION) };
  return part === 'marks' ? { ...hit, marks: undefined } : { ...hit, knockdown: false };
}

function removeInOrder(hit: Hit, portions: number, order: readonly Part[]): Hit {
  const part = order.find((one) => hit[one]);
  return part && portions > 0 ? removeInOrder(withoutPortion(hit, part), portions - 1, order) : hit;
}

function portionsIn(spent: readonly string[]): number {
  return PORTIONS * spent.filter((kind) => kind === BUY_OFF || kind === HERO_ON_HIT).length;
}

/** Returns an id for the damage left after a buy-off, such as `leave:0:2:K:`. It serves as a reaction's `kind`. */
export function leaving({ wounds, shock, marks, knockdown }: Hit): string {
  return ['leave', wounds, shock, marks, knockdown ? 'kd' : undefined].join(':');
}

/** Lists each way in which the buy-offs in `spent` could reduce the hit. */
export function remaindersOf(hit: Hit, spent: readonly string[]): Hit[] {
  let ways = [hit];
  for (let portion = 0; portion < portionsIn(spent) && ways.some(hurts); portion++) {
    const next = ways.flatMap((way) => PARTS.filter((part) => way[part]).map((part) => withoutPortion(way, part)));
    ways = [...new Map(next.map((way) => [leaving(way), way])).values()];
  }
  return ways;
}

/**
 * Returns the reduced hit. Unless the player chose otherwise, wounds are removed first, then shock, then K and O.
 * K and O are removed before shock if that prevents a knockout.
 */
export function buyOff(hit: Hit, spent: readonly string[], knocksOut: (left: Hit) => boolean): Hit {
  const chosen = remaindersOf(hit, spent).find((left) => leaving(left) === spent.at(-1));
  if (chosen) return chosen;
  const shockFirst = removeInOrder(hit, portionsIn(spent), PARTS);
  const marksFirst = removeInOrder(hit, portionsIn(spent), ['wounds', 'marks', 'shock', 'knockdown']);
  return knocksOut(shockFirst) && !knocksOut(marksFirst) ? marksFirst : shockFirst;
}
