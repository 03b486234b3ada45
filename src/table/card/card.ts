import { z } from 'zod';
import type { EntryNumber, GameId } from '#store/ids';
import type { Call } from '#table/call';
import type { Opening, RequestToGm, Settlement } from '#table/decision';
import { bold, halves, unmarked } from '#text';
import type { Button } from './button.ts';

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

export interface Attachment {
  name: string;
  bytes: Uint8Array;
}

export interface Content {
  card: Card;
  buttons?: Button[];
  events?: { type: string }[];
  pings?: string[];
  opens?: Opening;
  settles?: Settlement;
  /** The card asks a GM to agree to a player's command. */
  request?: RequestToGm;
  /** The card shows the user's open decisions, so no other card need tell of them. */
  listsDecisions?: boolean;
  /** The card has no news but whose turn it is. The bot posts only the last of several such cards. */
  isRoutine?: boolean;
  /** The page buttons run this call. Set it if repeating the user's command would have side effects. */
  pages?: Call;
  /** The entry that the card's **More** button refers to. */
  about?: EntryNumber;
  layout?: Layout;
}

export interface Outcome {
  /** The public message, which the whole channel sees. */
  open?: Content;
  /** A second public message, which says what the command has dropped. */
  dropped?: Content;
  private?: Content;
  /** The command changed nothing, but any dice that it drew stay spent. */
  refused?: boolean;
  pings?: string[];
  entry?: EntryNumber;
  /** A fight is in progress, or this command has just ended one. */
  fighting?: boolean;
  /** The command may have queued a post, or changed when a reminder or a turn is due. */
  rescheduled?: boolean;
  /** The command undid entries. The GM may want to undo more, so the bot plays no turn for an absent player. */
  undoes?: boolean;
  file?: Attachment;
  /** The public message becomes the board, a status card that the bot keeps up to date. */
  board?: boolean;
  /** Other games that the command changed. Their boards need an edit. */
  staleBoards?: GameId[];
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
}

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

// Blank lines divide a card into sections. A section about one character starts with that character's name in bold.

export interface Layout {
  /** How many characters the card is about, such as a roll's targets. */
  count: number;
  /** The lines that may be left to **More**, most important first. An item of several lines stays or goes whole. */
  spare(): string[];
}

export interface Section {
  name?: string;
  lines: string[];
}

export function sections(...groups: readonly string[][]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

export function sectionsOf(items: readonly string[]): Section[] {
  return items
    .join('\n')
    .split('\n\n')
    .map((text) => {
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
