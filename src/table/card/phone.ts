// Fits a card to a phone's screen. The entry keeps the whole card, and **More** shows it.

import { isSpeech, keptTogether, unmarked } from '#text';
import { type Card, type Layout, type Section, sections, sectionsOf } from './card.ts';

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
