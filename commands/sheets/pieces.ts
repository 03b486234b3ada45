import { z } from 'zod';
import type { Options } from '#rules/state';
import { checkDeadline, parseOptions, specsOf, tidyOptions } from '#table';
import { clip, NAME_LIMIT, Refusal } from '#text';

// A sheet is made of rows: a name, and the cells that follow it. A game's rules say what each row means. Every row
// becomes a piece, which the preview shows as read, passed over or not understood.

/** The order in which the parts of a sheet are read. For example, a skill must wait for its attribute. */
const STAGES = ['attributes', 'kind', 'skills', 'powers', 'gear', 'unsaid', 'derived'] as const;
type Stage = (typeof STAGES)[number];

export const CLASH = 'it was given before';
const PLAIN = 'taken as plain possessions or prose, and not kept';

export interface Cell {
  /** One of the game's kinds, or `number`, `attribute`, `text`, `blank` for a dash, or `remark` for other brackets. */
  kind: string;
  text: string;
  numbers: number[];
  signed: boolean;
  /** The opening bracket, if the cell is in brackets. */
  bracket?: string;
  /** The words beside a number, or else the head of its column, in lower case. `(Rank 2)` gives `rank`. */
  words: string;
}

export interface Row {
  /** The game's name for the row. An unknown row keeps its written name. */
  name: string;
  written: string;
  cells: Cell[];
  /** The number before the name, as in `3 grenades`. */
  count?: number;
  /** The free text after the name, if the rule takes any. */
  value?: string;
  hasColon?: boolean;
  /** The row starts a line or follows a known row, as a character's name would. */
  leads?: boolean;
  /** The row follows a dash or an opening bracket. */
  dashed?: boolean;
  section?: string;
  /** The heads of the table that the row is in, apart from the first. */
  columns: string[];
  /** The names of the rows before this one in its list, nearest first. A list starts with its title. */
  after: string[];
}

/** Takes the row's first cell of a kind, or that passes a test. The preview names the figures that no rule took. */
export type Take = (wanted: string | ((cell: Cell) => unknown)) => Cell | undefined;

export interface Rule<Sheet> {
  /** Pairs of a spelling and a name, or a list such as `adds=add, rank`. A rule with no names is for unknown names. */
  names?: string | readonly (readonly [spelling: string, name: string])[];
  /**
   * - `attribute` tells where a block begins. Attributes or `track`s may stand in a row over their numbers.
   * - `trait` is a word of a heading line, such as a species, and `name` labels the character's name.
   * - `title` starts a section, and `column` is the head of a table's column.
   * - `guess` is tried last, and its row may be a character's name instead.
   */
  kind?: 'attribute' | 'track' | 'trait' | 'name' | 'title' | 'column' | 'guess';
  /** The rule is only for a row that has this kind of cell, is `in` a matching section, and `fits`. */
  needs?: string;
  in?: RegExp;
  fits?(row: Row): unknown;
  /** Set if free text follows the name in place of cells. The value says where that text ends. */
  prose?: 'line' | 'item';
  /** The section that the following rows are in. */
  opens?: string;
  stage?: Stage;
  /** A row is passed over if its rule has no `read`, or if `read` finds nothing to keep. */
  read?(sheet: Sheet, row: Row, take: Take): Reading<Sheet> | undefined;
}
export type Read<Sheet> = NonNullable<Rule<Sheet>['read']>;

export interface Reading<Sheet> {
  sheet: Sheet;
  /** The piece's meaning, as the preview shows it: `Dexterity 9`. */
  as: string;
  /** Each explains a doubtful reading. The preview lists together the pieces that share a note. */
  notes?: (string | false | 0 | undefined)[];
  guess?: boolean;
  /** The name of the field that the piece sets. If two pieces disagree about a field, the first wins. */
  sets?: string;
}

/** A piece with no rule was not understood, unless it is `passed`. */
export type Piece<Sheet> = { text: string; row: Row; rule?: Rule<Sheet>; passed?: boolean };
/** One character's pieces. `name` may be empty. A whole block is a sheet, and not just a few changes to one. */
export type Block<Sheet> = { name: string; pieces: Piece<Sheet>[]; isWhole: boolean };

export interface Account<Sheet> {
  sheet: Sheet;
  read: (Omit<Reading<Sheet>, 'sheet'> & { text: string; stage?: Stage })[];
  passed: string[];
  unread: { text: string; reason?: string }[];
}

export function piece<Sheet>(text: string, rule?: Rule<Sheet>, row?: Partial<Row>): Piece<Sheet> {
  return { text, rule, row: { name: text, written: text, cells: [], columns: [], after: [], ...row } };
}

/** Whether a cell says nothing that psibot would miss, as with a base die, or the dice that an ability was rolled on. */
function isMinor({ kind, signed, bracket }: Cell): boolean {
  return /detail|degree|attribute/.test(kind) || (kind === 'die' && (signed || bracket !== undefined));
}

/** A rule of the stage `unsaid` gives a default to a new sheet, unless the text has set the field that the rule sets. */
export function readPieces<Sheet>(pieces: readonly Piece<Sheet>[], base: Sheet, isNew = true): Account<Sheet> {
  const account: Account<Sheet> = { sheet: base, read: [], passed: [], unread: [] };
  const settled = new Map<string, string>();
  const order = ({ rule }: Piece<Sheet>): number => STAGES.indexOf(rule?.stage ?? 'attributes');
  for (const { text, row, rule, passed } of pieces.toSorted((a, b) => order(a) - order(b))) {
    checkDeadline();
    const left = new Set(row.cells);
    const take: Take = (wanted) => {
      const cell = [...left].find(typeof wanted === 'string' ? ({ kind }) => kind === wanted : wanted);
      return cell && left.delete(cell) ? cell : undefined;
    };
    try {
      const reading = rule?.read?.(account.sheet, row, take);
      // An unknown possession may be a weapon, and prose may mention one, so the preview points them out.
      if (!rule && passed && !row.hasColon && row.section) account.read.push({ text, as: '', notes: [PLAIN] });
      else if (!reading && (rule || passed)) account.passed.push(text);
      else if (!reading) account.unread.push({ text });
      else {
        const { sheet, as, sets = as, guess, stage } = { ...rule, ...reading };
        if (stage === 'unsaid' && (!isNew || settled.size === 0 || settled.has(sets))) continue;
        if ((settled.get(sets) ?? as) !== as) refuse(`${CLASH}, as ${settled.get(sets)}`);
        const lost = [...left].flatMap((cell) => (isMinor(cell) ? [] : cell.text)).join(' ');
        account.read.push({ text, stage, as, guess, notes: [...(reading.notes ?? []), lost && `${lost} is not kept`] });
        settled.set(sets, as);
        account.sheet = sheet;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      account.unread.push({ text, reason: error.message.split(/\.(?: |$)/)[0] });
    }
  }
  return account;
}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

export function within(number = Number.NaN, least: number, most: number): number {
  return number >= least && number <= most ? number : refuse(`it takes a number from ${least} to ${most}`);
}

/** Reads back a power's line from a sheet's card. Each pattern finds the value of one of the `options` of /power. */
export function optionsInFacts<Shape extends z.ZodRawShape>(
  options: Shape,
  patterns: Record<string, RegExp>,
  name: string,
  facts: string,
): z.output<z.ZodObject<Shape>> {
  const typed: Options = { name: clip(name, NAME_LIMIT) };
  for (const [option, pattern] of Object.entries(patterns)) {
    const match = pattern.exec(facts);
    if (match) typed[option] = match[1] ?? true;
  }
  const schema = z.object(options);
  const specs = specsOf(schema);
  return parseOptions(schema, specs, tidyOptions(specs, typed));
}
