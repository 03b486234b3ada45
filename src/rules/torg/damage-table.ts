import type { Settings } from './settings.ts';

export interface Hit {
  wounds: number;
  knockdown: boolean;
  marks?: 'K' | 'O' | 'K/O' | 'KO';
  shock: number;
}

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
  const parts = [
    wounds > 0 && `${wounds} ${wounds > 1 ? 'wounds' : 'wound'}`,
    knockdown && 'knockdown',
    marks,
    shock > 0 && `${shock} shock`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing';
}
