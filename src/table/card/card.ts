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
  return line.length + count(/[!-/:-@[-`{-~]/g) + 16 * count(/[^\P{Cc}\n]/gu) + 23 * count(/(?<!\w)\/[a-z]/g) + 1;
}

/** An item that fills more than a page falls into its lines, and such a line into halves. */
function fitting(item: string): string[] {
  if (weightOf(item) <= PAGE_WEIGHT) return [item];
  return (item.includes('\n') ? item.split('\n') : halves(item)).flatMap(fitting);
}

export function pagesOf(lines: readonly string[]): string[][] {
  if (lines.length <= PAGE_LINES && lines.join().length <= SURELY_FITS) return [[...lines]];
  let page: string[] = [];
  const pages = [page];
  let weight = 0;
  let height = 0;
  for (const line of lines.flatMap(fitting)) {
    const [more, taller] = [weightOf(line), line.split('\n').length];
    if (page.length > 0 && (weight + more > PAGE_WEIGHT || height + taller > PAGE_LINES)) {
      [page, weight, height] = [[], 0, 0];
      pages.push(page);
    }
    page.push(line);
    weight += more;
    height += taller;
  }
  return pages;
}
