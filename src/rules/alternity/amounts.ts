// Damage and armour as the books write them: `d6+1w`, `d4-1`, and triples such as `d4s/d4+1s/d4+2s`.

import { z } from 'zod';
import type { Dice } from '#rules/dice';
import { Refusal } from '#text';

export const TRACKS = { s: 'stun', w: 'wounds', m: 'mortal', f: 'fatigue' } as const;
export type Track = (typeof TRACKS)[keyof typeof TRACKS];
export type RolledAmount = { formula: string; faces: number[]; points: number };

const AMOUNT = /^(?:([1-9]|10)?d([2-9]|1\d|20)([+-]\d{1,2})?|([+-]?\d{1,3}))([swmf])?$/;

/** An amount of damage has a `track`, such as stun. An armour rating has none. */
export function amountOf(formula: string): { count: number; sides: number; plus: number; track?: Track } {
  const parts = AMOUNT.exec(formula);
  if (!parts) throw new Error(`not an amount: ${formula}`);
  const [, count = 1, sides, plus = 0, flat, letter] = parts;
  const track = Object.entries(TRACKS).find(([initial]) => initial === letter)?.[1];
  return { count: sides ? Number(count) : 0, sides: Number(sides ?? 0), plus: Number(flat ?? plus), track };
}

function isAmount(formula: string, tracked: boolean): boolean {
  return AMOUNT.test(formula) && (amountOf(formula).track !== undefined) === tracked;
}

function tidy(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[−–—]/g, '-')
    .replace(/stuns?|wounds?|mortals?|fatigue/g, (word) => word.charAt(0))
    .replace(/(?<!\d)\s|\s(?!\d)/g, '');
}

export function parseDamage(typed: string): string {
  if (isAmount(tidy(typed), true) && !tidy(typed).startsWith('-')) return tidy(typed);
  throw new Refusal(
    `“${typed}” is not an amount of damage. Write a number or dice (up to 10d20), then s, w, m or f for the track: 4w, d6+1s.`,
  );
}

/** Splits a triple that a user typed. `2w` means `2w/2w/2w`, and `1/2/3w` means `1w/2w/3w`. */
function entriesIn(typed: string): string[] {
  const parts = tidy(typed).split(/[/,;|\\]/);
  const letter = /[swmf]$/.exec(parts.at(-1) ?? '')?.[0] ?? '';
  const whole = parts.map((part) => (/\d$/.test(part) ? part + letter : part));
  return whole.length === 1 ? [...whole, ...whole, ...whole] : whole;
}

function isTriple(entries: readonly string[], tracked: boolean): boolean {
  return entries.length === 3 && entries.every((entry) => isAmount(entry, tracked));
}

export const damagesSchema = z.string().refine((triple) => isTriple(triple.split('/'), true));
export const ratingsSchema = z.string().refine((triple) => isTriple(triple.split('/'), false));

export function parseDamages(typed: string): string {
  if (isTriple(entriesIn(typed), true)) return entriesIn(typed).join('/');
  throw new Refusal(
    `“${typed}” is not an amount for each degree. Write Ordinary/Good/Amazing, each ending in s, w, m or f: d4+1w/d6+1w/d4m.`,
  );
}

/** Reads armour's three ratings: low impact, high impact and energy. */
export function ratingsIn(typed: string): string | undefined {
  return isTriple(entriesIn(typed), false) ? entriesIn(typed).join('/') : undefined;
}

/** Reads a list of whole numbers, such as ranges or steps. */
export function numbersIn(typed: string): number[] | undefined {
  const parts = tidy(typed)
    .replace(/m(et(re|er)s?)?(?=[/,;]|$)/g, '')
    .split(/[/,;|\\]/);
  return parts.every((part) => /^[+-]?\d{1,6}$/.test(part)) ? parts.map((part) => Number(part) || 0) : undefined;
}

/** `place` counts from 1, so 1 is Ordinary damage and 3 is Amazing. */
export function entryOf(triple: string, place: number): string {
  return triple.split('/')[place - 1] ?? '0';
}

export function rollAmount(dice: Dice, formula: string, purpose: string): RolledAmount {
  const { count, sides, plus } = amountOf(formula);
  const faces = Array.from({ length: count }, () => dice.roll(sides, purpose, { optional: true }));
  const total = faces.reduce((sum, face) => sum + face, plus);
  return { formula, faces, points: Math.max(0, total) };
}
