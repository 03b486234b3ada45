// Fits a card to Discord's pages and to a phone's screen. The entry keeps the whole card, and **More** shows it.

import { bold, halves, isSpeech, keptTogether, unmarked } from '#text';
import type { Card, Layout } from './card.ts';

export const CHOICES_IN_A_MENU = 25;
/** Fifteen buttons fill three of Discord's five rows, and leave two rows for drop-down lists. */
export const BUTTONS_BESIDE_MENUS = 15;

/** A card's body may have 4,096 characters in Discord. The margin is for a long title, which moves into the body. */
const PAGE_WEIGHT = 3600;
const PAGE_LINES = 45;
const SURELY_FITS = 400;

/** An upper bound on the line's length after a front end has escaped and formatted it. */
function weightOf(line: string): number {
  const count = (pattern: RegExp): number => line.match(pattern)?.length ?? 0;
  const symbols = count(/[!-/:-@[-`{-~]/g);
  const marks = count(/[^\P{Cc}\n]/gu);
  const commands = count(/(?<!\w)\/[a-z]/g);
  return line.length + symbols + 16 * marks + 23 * commands + 1;
}

/** Splits text that is too long for a page at its line breaks. A line that is still too long is cut in half. */
function fitting(item: string): string[] {
  if (weightOf(item) <= PAGE_WEIGHT) return [item];
  return (item.includes('\n') ? item.split('\n') : halves(item)).flatMap(fitting);
}

export function pagesOf(lines: readonly string[]): string[][] {
  if (lines.length <= PAGE_LINES && lines.join().length <= SURELY_FITS) return [[...lines]];
  const pages: string[][] = [];
  let room = { weight: 0, height: 0 };
  for (const line of lines.flatMap(fitting)) {
    const size = { weight: weightOf(line), height: line.split('\n').length };
    if (size.weight > room.weight || size.height > room.height) {
      pages.push([]);
      room = { weight: PAGE_WEIGHT, height: PAGE_LINES };
    }
    pages.at(-1)?.push(line);
    room = { weight: room.weight - size.weight, height: room.height - size.height };
  }
  return pages;
}

/** Blank lines divide a card into sections. A section about one character starts with that character's name in bold. */
interface Section {
  name?: string;
  lines: string[];
}

export function sections(...groups: readonly string[][]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function sectionsOf(items: readonly string[]): Section[] {
  const texts = items.join('\n').split('\n\n');
  return texts.map((text) => {
    const [first = '', ...rest] = text.split('\n');
    const isName = rest.length > 0 && first === bold(unmarked(first));
    return isName ? { name: first, lines: rest } : { lines: [first, ...rest].filter(Boolean) };
  });
}

/**
 * Removes from one card's lines (`own`) those that another card (`said`) already shows. Set `otherLead` if the cards
 * have different actors, so that lines about one actor are not matched with lines about the other.
 */
export function linesNotIn(own: readonly string[], said: readonly string[], otherLead = false): string[] {
  const saidSections = sectionsOf(said).filter(({ name }) => name || !otherLead);
  const remaining = sectionsOf(own).map(({ name, lines }) => {
    const saidLines = saidSections.flatMap((other) => (other.name === name ? other.lines : []));
    const left = lines.filter((line) => !saidLines.includes(line));
    return name && left.length > 0 ? [name, ...left] : left;
  });
  return sections(...remaining);
}

const COLUMNS = 40;
/** A phone shows this many lines without scrolling. */
const LINES = 16;
const LINES_FOR_EACH_FURTHER = 2;
const SEE_MORE = 'More has the rest';

/** The number of lines that a phone wraps this one into. A player's post is not counted. */
function heightOf(line: string): number {
  if (isSpeech(line)) return 0;
  const text = unmarked(line);
  if (text.length <= COLUMNS) return 1;
  let height = 1;
  let used = -1;
  for (const { length } of keptTogether(text).split(' ')) {
    if (used >= 0 && used + 1 + length > COLUMNS) {
      height++;
      used = -1;
    }
    for (used += 1 + length; used > COLUMNS; used -= COLUMNS) height++;
  }
  return height;
}

function totalHeight(lines: readonly string[]): number {
  return lines.reduce((total, line) => total + heightOf(line), 0);
}

export function fitsPhone(lines: readonly string[]): boolean {
  return totalHeight(lines.flatMap((line) => line.split('\n'))) <= LINES;
}

/** A character's name shares a line with the first thing that is said of them. */
function linesOf({ name, lines }: Section): string[] {
  const [first, ...rest] = lines;
  return name && first !== undefined ? [`${name} · ${first}`, ...rest] : lines;
}

/** Drops blank lines first, and then the least important of the spare lines. */
export function fitted(card: Card, layout: Layout): { card: Card; isCut: boolean } {
  const room = LINES + LINES_FOR_EACH_FURTHER * Math.max(0, layout.count - 1) - heightOf(card.title);
  const roomWith = (footer: string | undefined): number => room - (footer ? heightOf(footer) : 0);
  const all = sectionsOf(card.lines);
  const groups = all.map(linesOf).filter(({ length }) => length > 0);
  const whole = groups.flat();
  const left = roomWith(card.footer) - totalHeight(whole);
  if (left >= 0)
    return { card: { ...card, lines: left >= groups.length - 1 ? sections(...groups) : whole }, isCut: false };

  const spare = layout.spare();
  const ranks = new Map(spare.flatMap((item, rank) => item.split('\n').map((line) => [line, rank] as const)).reverse());
  const keeping = (most: number): string[] =>
    all.flatMap(({ name, lines }) => linesOf({ name, lines: lines.filter((line) => (ranks.get(line) ?? -1) < most) }));
  const footer = card.footer ? `${card.footer} · ${SEE_MORE}` : SEE_MORE;
  let [fits, overflows] = [0, spare.length];
  while (overflows - fits > 1) {
    const middle = Math.floor((fits + overflows) / 2);
    if (totalHeight(keeping(middle)) <= roomWith(footer)) fits = middle;
    else overflows = middle;
  }
  const lines = keeping(fits);
  const isCut = lines.length < whole.length;
  return { card: { ...card, lines, footer: isCut ? footer : card.footer }, isCut };
}

/** Takes the first item of every list, then the second of every list, and so on. */
export function inTurns(lists: readonly (readonly string[])[]): string[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list[index] ?? [])).flat();
}
