import { z } from 'zod';
import { halves } from '#text/markup';

export const cardSchema = z.object({
  title: z.string(),
  tone: z.enum(['success', 'failure', 'harm', 'warning', 'info']),
  /** An item may hold line breaks, and is split across pages only if it is longer than one. */
  lines: z.array(z.string()),
  /** Plain text, with no user's words in it. */
  footer: z.string().optional(),
  /** What came of it beyond its title, for a list that has no room for its lines. */
  outcome: z.string().optional(),
});
export type Card = z.infer<typeof cardSchema>;
export type Tone = Card['tone'];

/** Of Discord's 4,096. The rest is for a title too long to stand as one. */
const PAGE_WEIGHT = 3600;
const PAGE_LINES = 45;
/** Text this short fits whatever it holds, and most cards are no longer. */
const SURELY_FITS = 400;

/** The most that a line can grow to once a front end has escaped its symbols and spelled out its marks and commands. */
function weightOf(line: string): number {
  const count = (pattern: RegExp): number => line.match(pattern)?.length ?? 0;
  const symbols = count(/[!-/:-@[-`{-~]/g);
  const marks = count(/[^\P{Cc}\n]/gu);
  const commands = count(/(?<!\w)\/[a-z]/g);
  return line.length + symbols + 16 * marks + 23 * commands + 1;
}

/** An item that fills more than a page falls into its lines, and such a line into halves. */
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
