import { z } from 'zod';
import { Refusal } from './refusal.ts';

export const NAME_LIMIT = 60;
export const POWER_LIMIT = 50;
export const SKILL_LIMIT = 100;
/** The maximum length of a power's description. */
const TEXT_LIMIT = 300;

/** Replies turn `/command` into a link. To prevent that in a user's text, this swaps the slash for a look-alike. */
export function withoutCommands(text: string): string {
  return text.includes('/') ? text.replace(/(?<![^\s(])\/(?=[a-z]{3})/g, '∕') : text;
}

export const nameSchema = z.string().min(1).max(NAME_LIMIT).overwrite(withoutCommands);
export const textSchema = z.string().max(TEXT_LIMIT).overwrite(withoutCommands);

/** A name made of only these characters can skip the slow Unicode normalisation. */
const PLAIN = /^[\w ]*$/;

export interface Named {
  name: string;
}

/** Normalises a name for comparison. It ignores case, accents, spaces and the style of quotes and dashes. */
export function fold(name: string): string {
  if (PLAIN.test(name)) return name.toLowerCase().replaceAll(' ', '');
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\ufe0f\s]/gu, '')
    .replace(/[‘’‚ʼ“”„"]/g, "'")
    .replace(/[‐‑–—−]/g, '-')
    .replaceAll('∕', '/');
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sameName(a: string, b: string): boolean {
  return a === b || fold(a) === fold(b);
}

export function named<Item extends Named>(items: readonly Item[], name: string): Item | undefined {
  const exact = items.find((item) => item.name === name);
  if (exact) return exact;
  const wanted = fold(name);
  return items.find((item) => fold(item.name) === wanted);
}

export function without<Item extends Named>(items: readonly Item[], name: string): Item[] {
  return items.filter((item) => item.name !== name);
}

/** Adds `item`, or replaces the item with the same name. */
export function including<Item extends Named>(items: readonly Item[], item: Item): Item[] {
  const old = named(items, item.name);
  return old ? items.map((other) => (other === old ? item : other)) : [...items, item];
}

/** Like `including`, but refuses to exceed `most` items. The refusal suggests the command `remover`. */
export function withItem<Item extends Named>(
  items: readonly Item[],
  item: Item,
  what: string,
  remover: string,
  most = POWER_LIMIT,
): Item[] {
  const all = including(items, item);
  if (all.length > most) throw new Refusal(`A sheet holds ${most} ${what} at most. Make room with ${remover}.`);
  return all;
}

export function withPower<Power extends Named>(sheet: { powers: readonly Power[] }, power: Power): Power[] {
  return withItem(sheet.powers, power, 'powers', '/power forget');
}

export function haveDistinctNames(items: readonly Named[]): boolean {
  return items.length < 2 || new Set(items.map(({ name }) => fold(name))).size === items.length;
}

/** Compares option names or choices, ignoring case, dashes, spaces and underscores. */
export function sameWord(a: string, b: string): boolean {
  const bare = (word: string): string => fold(word).replace(/[-_]/g, '');
  return bare(a) === bare(b);
}
