import { z } from 'zod';
import { halves } from '#text';

export const cardSchema = z.object({
  title: z.string(),
  tone: z.enum(['success', 'failure', 'harm', 'warning', 'info']),
  /** Each string may contain line breaks. A string is split across pages only if it is longer than a page. */
  lines: z.array(z.string()),
  /** The footer is plain text, and must not contain user input. */
  footer: z.string().optional(),
  /** A short summary of the result, for lists that show a card's title without its lines. */
  outcome: z.string().optional(),
  /** What a button calls the action, if the title will not do, such as “Boss’s attack”. */
  subject: z.string().optional(),
});
export type Card = z.infer<typeof cardSchema>;
export type Tone = Card['tone'];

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
